package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"syscall"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
)

// visitFile takes in a file that should be a skill. It reports false if there is none.
func (w *walker) visitFile(worker int, file spot) bool {
	if w.reuse(file.path, func(old oldItem) bool { return old.Flags&placeFlags == file.flags }) {
		return true
	}
	info := w.site.Stat(file.path)
	// A folder that may not be entered is reported as a folder.
	if info.Absent() || info.Errno != 0 && !info.IsLink && !file.listed {
		return false
	}
	row := segment.Row{Path: file.path, Flags: file.flags, Stamp: info.StampAt(w.started)}
	if info.IsLink {
		row.Flags |= isLink | w.guard(file.path)
	}
	switch {
	case info.Errno != 0:
		w.note(row, isSkipped, brokenPath(info))
	case row.Flags.Has(escapes):
		w.note(row, isIgnored, leadsOutside)
	default:
		w.load(worker, row, info)
	}
	return true
}

func (w *walker) load(worker int, row segment.Row, info fsprobe.Info) {
	parsed, err := skill.Load(w.site.abs(row.Path))
	if err != nil {
		w.fail(row, isSkipped, err)
		return
	}
	if row.Flags.Has(isFlat) && !parsed.Source.HasFrontmatter && !isSkillFileName(path.Base(row.Path)) {
		w.note(row, isIgnored, "a Markdown file without frontmatter is no skill")
		return
	}
	record := segment.Record{
		Name: parsed.Name, Description: parsed.Description, WhenToUse: parsed.WhenToUse,
		Identity: identity(info, parsed.Name), Requires: parsed.Requires, Notes: parsed.Repairs,
	}
	w.readMarker(&row, &record)
	row.Flags |= isSkill |
		flagIf(parsed.Name == skill.NameFromPath(row.Path), namedLikeFolder) |
		flagIf(parsed.Track == skill.TrackMemory, onMemoryTrack) |
		flagIf(!parsed.ModelInvocable, hiddenFromModel) |
		flagIf(!parsed.UserInvocable, hiddenFromUser) |
		flagIf(len(record.Notes) > 0, hasNotes)
	vector := w.analyzers[worker].Analyze(search.Document{
		Name: parsed.Name, Description: parsed.Description, WhenToUse: parsed.WhenToUse, Body: parsed.Body,
	})
	row.Lengths = vector.Lengths
	for _, k := range keysOf(record) {
		vector.Terms = append(vector.Terms, search.TermCounts{Term: k.term()})
	}
	w.batches.addSkill(worker, row, record, vector.Terms)
}

// identity tells files apart. Hard links that take their names from different
// folders are different skills.
func identity(info fsprobe.Info, name string) string {
	id := strconv.FormatUint(info.ID.Device, 36) + ":" + strconv.FormatUint(info.ID.Inode, 36)
	if info.HardLinked || info.ID.Inode == 0 {
		return id + ":" + name
	}
	return id
}

// fail notes an item that could not be read.
func (w *walker) fail(row segment.Row, kind segment.Flags, err error) {
	if errors.Is(err, fs.ErrPermission) {
		row.Flags |= denied
	} else if isPassing(err) {
		row.Stamp = fsprobe.Unsettled
	}
	w.note(row, kind, cause(err))
}

// isPassing reports a failure of the system, such as a lack of descriptors,
// which says nothing about the file and must not be remembered.
func isPassing(err error) bool {
	_, ok := errors.AsType[syscall.Errno](err)
	return ok
}

const leadsOutside = "the link leads out of the project, so it is not followed"

func brokenPath(info fsprobe.Info) string {
	if info.IsLink {
		return fmt.Sprintf("the link leads nowhere: %s", cause(info.Errno))
	}
	return cause(info.Errno)
}
