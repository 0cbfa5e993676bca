package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk"
)

// abandonedAfter is when another host's work folder, which has no lock, counts as
// left behind. Those hosts work in one for the length of a download.
const abandonedAfter = 10 * time.Minute

// Problem is something wrong in the store.
type Problem struct {
	Path   string `json:"path"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
	// Fixable says that Mend puts it right.
	Fixable bool `json:"fixable"`
}

// Diagnose reports stray work folders and damaged installs, and moves nothing.
func (s *Store) Diagnose() []Problem {
	var problems []Problem
	work := s.workFolder()
	if _, err := os.Lstat(string(work)); err == nil {
		unlock, err := work.lock(context.Background(), 0)
		if !errors.Is(err, disk.ErrBusy) && exists(string(work)) {
			problems = append(problems, Problem{string(work), "an interrupted install, update or uninstall left this work folder", "complete or undo that change", true})
		}
		if err == nil {
			unlock()
		}
	}
	if err := readLog(filepath.Join(s.root, LogName), func(removal) {}); err != nil {
		problems = append(problems, Problem{filepath.Join(s.root, LogName), err.Error(), "make it readable; until then retrieval installs nothing new", false})
	}
	folders, err := children(s.SkillsDir())
	if err != nil {
		problems = append(problems, Problem{s.SkillsDir(), err.Error(), "make it a folder that you can read", false})
	}
	firstFolder := map[string]string{}
	for _, folder := range folders {
		if problem, stray := strayProblem(folder); stray {
			problems = append(problems, problem)
			continue
		}
		present, err := Read(folder)
		switch {
		case errors.Is(err, ErrNotInstalled):
		case err != nil:
			problems = append(problems, Problem{folder, err.Error(), "correct the marker, or install the skill again with --force", false})
		case firstFolder[present.Origin] != "":
			cause := fmt.Sprintf("%q is also installed in %s", present.Origin, firstFolder[present.Origin])
			problems = append(problems, Problem{folder, cause, "delete one, or delete the marker of a copy that you keep as your own", false})
		default:
			firstFolder[present.Origin] = folder
		}
	}
	return problems
}

// strayProblem judges what other hosts leave in skills/.
func strayProblem(folder string) (problem Problem, stray bool) {
	name := filepath.Base(folder)
	switch {
	case IsWorkFolder(name):
		problem = Problem{Path: folder, Cause: "this work folder of another host is not served"}
	case hasFolderSuffix(name) && isVacant(folder):
		problem = Problem{Path: folder, Cause: "this install folder is empty"}
	default:
		return Problem{}, false
	}
	info, err := os.Lstat(folder)
	problem.Fixable = err == nil && time.Since(info.ModTime()) > abandonedAfter
	problem.Remedy = "move it to the trash"
	if !problem.Fixable {
		problem.Remedy = fmt.Sprintf("a host may still be working in it; look again in %.0f minutes", abandonedAfter.Minutes())
	}
	return problem, true
}

// Mend puts right the fixable problems, and returns the paths of what it moved to the trash.
func (s *Store) Mend() (trashed []string, err error) {
	trashed, err = s.Recover()
	folders, _ := children(s.SkillsDir()) // Diagnose reports a folder that cannot be listed.
	for _, folder := range folders {
		if problem, _ := strayProblem(folder); problem.Fixable {
			kept, failed := s.Trash(folder)
			if err = errors.Join(err, failed); kept != "" {
				trashed = append(trashed, kept)
			}
		}
	}
	return trashed, err
}
