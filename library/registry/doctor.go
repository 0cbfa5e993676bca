package registry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

// Problem is something wrong with the registry.
type Problem struct {
	Path string `json:"path"`
	// Line and Column place a syntax error, and are 0 otherwise.
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
	// Fixable says that Mend puts it right.
	Fixable bool `json:"fixable"`
}

// Diagnose reports what is wrong with the registry, and changes nothing.
func (r *Registry) Diagnose() []Problem {
	_, problems := r.examine()
	return problems
}

// Mend puts right the fixable problems, and returns the path of a copy of the file
// as it was, or "" if there was nothing to do. It never drops an opt-out.
func (r *Registry) Mend() (backup string, err error) {
	if mended, _ := r.examine(); mended == nil {
		return "", nil
	}
	unlock, err := r.lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	mended, _ := r.examine()
	if mended == nil {
		return "", nil
	}
	return r.save(mended, true)
}

// examine returns the problems and, if any is fixable, the mended document.
func (r *Registry) examine() (mended *document, problems []Problem) {
	raw, err := jsonfile.ReadBytes(r.path, MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, []Problem{{Path: r.path, Cause: err.Error(), Remedy: "make it a readable file within the limit, or move it away"}}
	}
	doc, err := parse(raw)
	if err != nil {
		return r.examineBroken(raw, err)
	}
	report := func(fixable bool, cause, remedy string) {
		problems = append(problems, Problem{Path: r.path, Cause: cause, Remedy: remedy, Fixable: fixable})
		if fixable {
			mended = doc
		}
	}
	if len(bytes.TrimSpace(raw)) > 0 && !json.Valid(raw) {
		report(true, "it has comments, a trailing comma or a byte-order mark; other hosts cannot read those, and may overwrite it", "rewrite it as strict JSON")
	}
	rows, seen := doc.rows(), map[string]bool{}
	if len(rows) < len(doc.list.Elements) {
		report(false, `"hosts" holds a value that is no object, which is skipped`, "delete that value")
	}
	for _, row := range rows {
		switch {
		case row.ID == "" || row.Dir == "":
			report(false, fmt.Sprintf("the entry with id %q and dir %q is skipped", row.ID, row.Dir), "give it both, or delete it")
			continue
		case seen[row.ID]:
			report(false, fmt.Sprintf("%q has more than one entry, and the first counts", row.ID), "delete the later one")
		case !filepath.IsAbs(expandHome(row.Dir)):
			report(false, fmt.Sprintf("the directory of %q, %q, is not absolute and is skipped", row.ID, row.Dir), "write the full path")
		case isDead(row.Entry):
			report(true, fmt.Sprintf("the directory of %q, %q, does not exist", row.ID, row.Dir), "remove the entry; a host that still runs adds it again")
		}
		if row.misread {
			report(true, fmt.Sprintf(`"enabled" of %q counts as off here, but other hosts may take it for on`, row.ID), "write it as false, without quotes")
		}
		seen[row.ID] = true
	}
	doc.remove(isDead)
	return mended, problems
}

func (r *Registry) examineBroken(raw []byte, cause error) (*document, []Problem) {
	problem := Problem{Path: r.path, Cause: cause.Error(), Remedy: "correct it by hand: it may hold an opt-out whose host cannot be told"}
	if syntax, ok := errors.AsType[*jsonfile.SyntaxError](cause); ok {
		problem.Line, problem.Column = syntax.Line, syntax.Column
	}
	mended := salvage(raw)
	if mended != nil {
		problem.Fixable, problem.Remedy = true, "correct it, or rebuild it from the entries that are legible, opt-outs included"
	}
	return mended, []Problem{problem}
}

// isDead is never true of an opt-out, which must hold if its directory comes back.
func isDead(entry Entry) bool {
	dir := expandHome(entry.Dir)
	if !entry.Enabled || entry.ID == "" || !filepath.IsAbs(dir) {
		return false
	}
	_, err := os.Stat(dir)
	return errors.Is(err, fs.ErrNotExist)
}
