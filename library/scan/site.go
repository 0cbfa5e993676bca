package scan

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/parallel"
	"github.com/skillconform/skillconform/library/internal/segment"
)

// site is a root's directory, open for the length of one scan.
type site struct {
	fsprobe.Dir
	path string
	// project is the real path that links may not leave, or empty.
	project string
}

func absolute(root, item string) string { return filepath.Join(root, filepath.FromSlash(item)) }

func (s site) abs(item string) string { return absolute(s.path, item) }

// leavesProject reports whether a path resolves to somewhere outside the project.
func (s site) leavesProject(item string) bool {
	target, err := filepath.EvalSymlinks(s.abs(item))
	if err != nil {
		// What cannot be shown to stay inside is not followed.
		return true
	}
	inside, err := filepath.Rel(s.project, target)
	return err != nil || !filepath.IsLocal(inside)
}

// unchanged is the freshness check of one item: a single stat, as a rule.
func (s site) unchanged(row segment.Row) bool {
	if row.Flags.Has(guarded) && s.leavesProject(row.Path) != row.Flags.Has(escapes) {
		return false
	}
	if row.Flags.Has(denied) && !s.isDenied(row.Path) {
		return false
	}
	return row.Flags.Has(byNameAlone) || s.Stat(row.Path).Stamp() == row.Stamp
}

func (s site) sameMarkers(row segment.Row) bool {
	return !row.Flags.Has(isSkill) || markerStamp(s.Stat, row) == row.MarkerStamp
}

func (s site) isDenied(item string) bool {
	file, err := os.OpenFile(s.abs(item), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err == nil {
		_ = file.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}

// depthOf counts the folders between the root and an item. A .system folder at
// the top is a root of its own.
func depthOf(item string) int {
	return strings.Count(strings.TrimPrefix(item, systemFolder+"/"), "/")
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func folderOf(item string) string {
	if slash := strings.LastIndexByte(item, '/'); slash >= 0 {
		return item[:slash]
	}
	return "."
}

// maxWorkers is where more threads stop helping with one file system's locks.
const maxWorkers = 8

// maxReaders is fewer, since each thread that reads skills takes some 6 MiB.
const maxReaders = 4

// inParallel shares the numbers below n among the processors, in batches.
// Work that fits one batch is not worth waking a thread for.
func inParallel(n, batch, workers int, work func(worker, i int)) {
	var next atomic.Int64
	run := func(worker int) {
		for {
			end := int(next.Add(int64(batch)))
			if end-batch >= n {
				return
			}
			for i := end - batch; i < min(end, n); i++ {
				work(worker, i)
			}
		}
	}
	var others parallel.Group
	for worker := 1; worker < min(workers, runtime.GOMAXPROCS(0)) && worker*batch < n; worker++ {
		others.Go(func() { run(worker) })
	}
	run(0)
	others.Wait()
}
