package scan

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/skill"
)

const systemFolder = ".system"

// spot is a path that the walk has yet to look at.
type spot struct {
	path  string
	flags segment.Flags
	// listed is set for a file that its folder's listing showed.
	listed bool
	// isLink is set for a folder whose own entry is a link.
	isLink bool
}

// folder is a directory that is not known to be a skill.
type folder struct {
	row  segment.Row
	info fsprobe.Info
	// folders and files are what its listing holds for the walk.
	folders, files []spot
}

// walk goes down level by level, so that of two ways to one folder the
// shorter is taken, and the result does not depend on the order of threads.
func (w *walker) walk() {
	info := w.site.Stat(".")
	w.visited = map[fsprobe.FileID]string{info.ID: "."}
	level := []*folder{{row: segment.Row{Path: ".", Stamp: info.StampAt(w.started)}}}
	for count := 0; len(level) > 0; {
		inParallel(len(level), 4, maxWorkers, func(_, i int) { w.list(level[i]) })
		var folders, files []spot
		for _, f := range level {
			folders, files = append(folders, f.folders...), append(files, f.files...)
		}
		inParallel(len(files), 8, maxReaders, func(worker, i int) { w.visitFile(worker, files[i]) })
		if count += len(folders); count > w.maxFolders {
			w.note(segment.Row{Path: "", Flags: byNameAlone}, isUnreadable, fmt.Sprintf(
				"more than the limit of %d folders: level %d and those below it are not read; name a narrower directory", w.maxFolders, depthOf(folders[0].path)+1))
			return
		}
		level = make([]*folder, len(folders))
		inParallel(len(folders), 8, maxReaders, func(worker, i int) { level[i] = w.visitFolder(worker, folders[i]) })
		level = w.firstVisits(slices.DeleteFunc(level, func(f *folder) bool { return f == nil }))
	}
}

// visitFolder returns nil unless the folder has to be listed.
func (w *walker) visitFolder(worker int, at spot) *folder {
	row := segment.Row{Path: at.path, Flags: at.flags}
	if at.isLink {
		row.Flags |= w.guard(at.path)
	}
	if !row.Flags.Has(escapes) && !isTop(at.path) && w.visitFile(worker, spot{path: join(at.path, skill.FileName), flags: at.flags}) {
		if row.Flags.Has(guarded) {
			row.Flags |= byNameAlone
			w.note(row, isFolder, "")
		}
		return nil
	}
	info := w.site.Stat(at.path)
	row.Stamp = info.StampAt(w.started)
	switch {
	case info.Absent():
		// It was removed since the listing, which is no trouble.
		w.note(row, isIgnored, "")
	case info.Errno != 0 && info.IsLink:
		w.note(row, isIgnored, brokenPath(info))
	case info.Errno != 0:
		w.note(row, isUnreadable, brokenPath(info))
	case row.Flags.Has(escapes):
		w.note(row, isIgnored, leadsOutside)
	case !info.IsDir:
		w.note(row, isIgnored, "")
	default:
		return &folder{row: row, info: info}
	}
	return nil
}

// firstVisits drops the folders that the walk has reached before. A real path beats a link.
func (w *walker) firstVisits(level []*folder) []*folder {
	var first []*folder
	for _, linked := range []bool{false, true} {
		for _, f := range level {
			if f.row.Flags.Has(belowLink) != linked {
				continue
			}
			if earlier, seen := w.visited[f.info.ID]; seen && linked {
				w.note(f.row, isIgnored, "the link leads to a folder that is read already as "+w.site.abs(earlier))
			} else if linked && slices.Contains(w.ancestors(), f.info.ID) {
				w.note(f.row, isIgnored, "the link leads to a folder above the root, which would be a loop")
			} else {
				w.visited[f.info.ID] = f.row.Path
				first = append(first, f)
			}
		}
	}
	return first
}

// findAncestors names the folders above the root, by its given and its real path.
func (w *walker) findAncestors() []fsprobe.FileID {
	var ids []fsprobe.FileID
	resolved, _ := filepath.EvalSymlinks(w.site.path)
	for _, dir := range []string{w.site.path, resolved} {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			ids = append(ids, fsprobe.Stat(filepath.Dir(dir)).ID)
		}
	}
	return ids
}

func (w *walker) list(f *folder) {
	entries, err := os.ReadDir(w.site.abs(f.row.Path))
	if err != nil {
		w.fail(f.row, isUnreadable, err)
		return
	}
	w.note(f.row, isFolder, "")
	inherited, top := f.row.Flags&placeFlags, isTop(f.row.Path)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return isSkillFileName(e.Name()) }); i >= 0 && !top {
		f.files = []spot{{path: join(f.row.Path, entries[i].Name()), flags: inherited, listed: true}}
		return
	}
	for _, entry := range entries {
		name := entry.Name()
		// Windows reports a junction as irregular.
		linked := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
		child := spot{path: join(f.row.Path, name), flags: inherited, isLink: linked}
		if top && !entry.IsDir() && name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".md") {
			f.files = append(f.files, spot{path: child.path, flags: inherited | isFlat, listed: true})
			continue
		}
		if !entry.IsDir() && !linked {
			continue
		}
		if reason := whyIgnored(name, child.path); reason != "" {
			w.note(segment.Row{Path: child.path, Flags: inherited | byNameAlone}, isIgnored, reason)
			continue
		}
		child.flags |= flagIf(linked, belowLink) | flagIf(name == systemFolder, inSystem)
		f.folders = append(f.folders, child)
	}
}

// isTop reports a folder that may hold flat files, and whose SKILL.md hides nothing.
func isTop(item string) bool { return item == "." || item == systemFolder }

func isSkillFileName(name string) bool { return strings.EqualFold(name, skill.FileName) }

func whyIgnored(name, item string) string {
	switch {
	case install.IsWorkFolder(name):
		return "a host's work folder is never read"
	case name[0] == '.' && name != systemFolder:
		return "hidden folders other than .system are not read"
	case name == "node_modules", name == "venv", name == "__pycache__":
		return "folders of packages and compiled code are not read"
	case depthOf(item) >= MaxDepth:
		return fmt.Sprintf("deeper than the limit of %d levels; move it up", MaxDepth)
	}
	return ""
}
