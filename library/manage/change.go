package manage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/internal/atomicfile"
	"github.com/skillconform/skillconform/library/internal/splice"
	"github.com/skillconform/skillconform/library/scan"
	"github.com/skillconform/skillconform/library/skill"
)

// target finds the file that a request means: the winner of the name, or with a scope the first copy at that level.
// It returns the file's bytes as they are now.
func (m Manager) target(req engine.ManageRequest) (scan.Entry, []byte, error) {
	files := m.Skills.ByName(req.Name)
	if len(files) == 0 {
		return scan.Entry{}, nil, NotFound(req.Name)
	}
	if req.Scope != "" {
		at := slices.IndexFunc(files, func(file scan.Entry) bool { return file.Level == req.Scope })
		if at < 0 {
			return scan.Entry{}, nil, engine.Errorf(engine.CodeNotFound,
				"%q is not in the %s scope; leave the scope out to mean %s", req.Name, req.Scope, files[0].Path)
		}
		files = files[at : at+1]
	}
	file := files[0]
	if len(files) > 1 && files[1].ShadowedBy == nil {
		return file, nil, engine.Errorf(engine.CodeAmbiguous,
			"both %s and %s are named %q; remove one with `skillsearch uninstall`", file.Origin, files[1].Origin, req.Name)
	}
	data, err := skill.ReadFile(file.Path)
	var now *skill.Skill
	if err == nil {
		now, err = skill.Parse(data, skill.NameFromPath(file.Path))
	}
	if err != nil || now.Name != file.Name {
		return file, nil, engine.Errorf(engine.CodeChanged, "%s no longer holds the skill %q; list the skills again", file.Path, req.Name)
	}
	return file, data, nil
}

// writable refuses a change at path, on behalf of file, where that is not ours to make, even if one of our links leads there.
func (m Manager) writable(file scan.Entry, path string) error {
	refused := readOnly(engine.Level(file.Level))
	if !refused && !within(path, file.Root) {
		refused = slices.ContainsFunc(m.Skills.Roots(), func(root scan.RootState) bool {
			return readOnly(engine.Level(root.Level)) && root.SameAs == "" && within(path, root.Dir) ||
				within(path, filepath.Join(root.Dir, ".system"))
		})
	}
	if refused {
		return engine.Errorf(engine.CodeReadOnly,
			"%s belongs to another host or to .system, and is read-only here; change it through its owner, or override it with a copy of your own", file.Path)
	}
	return nil
}

func (m Manager) update(req engine.ManageRequest, verb string) (engine.ManageResult, error) {
	var none engine.ManageResult
	changes := changesOf(req)
	if changes == (splice.Changes{}) {
		return none, engine.Errorf(engine.CodeInvalidArgument, "nothing to change; give a description, when to use it, content or an invocation switch")
	}
	if req.Description != nil && strings.TrimSpace(*req.Description) == "" {
		return none, errNoDescription
	}
	file, before, err := m.target(req)
	if err == nil {
		err = m.writable(file, file.Path)
	}
	if err != nil {
		return none, err
	}
	after, err := splice.Apply(before, changes)
	if err != nil {
		code := engine.CodeInvalidArgument
		if errors.Is(err, splice.ErrUnsuitable) {
			code = engine.CodeBrokenSkill
		}
		return none, engine.Errorf(code, "cannot change %s: %w", file.Path, err)
	}
	if bytes.Equal(before, after) {
		return engine.ManageResult{Message: fmt.Sprintf("%s at %s was like that already", file.Name, file.Path), Path: file.Path}, nil
	}
	if err := atomicfile.Write(file.Path, after, 0o644); err != nil {
		return none, err
	}
	return engine.ManageResult{Message: fmt.Sprintf("%s %s at %s", verb, file.Name, file.Path), Path: file.Path}, nil
}

func (m Manager) delete(ctx context.Context, req engine.ManageRequest) (engine.ManageResult, error) {
	var none engine.ManageResult
	file, _, err := m.target(req)
	if err != nil {
		return none, err
	}
	path := file.Dir
	if file.Flat {
		path = file.Path
	}
	// Only the entry in the parent goes, so a link to a read-only skill can be removed.
	if err := m.writable(file, filepath.Dir(path)); err != nil {
		return none, err
	}
	if !req.Confirm {
		return none, engine.Errorf(engine.CodeNeedsConfirm, "this would delete %s; confirm with --yes, or in the tool with confirm: true", path)
	}
	if m.Store == nil {
		return none, engine.Errorf(engine.CodeInvalidArgument, "there is no home directory to hold the trash; set SKILLSEARCH_HOME")
	}

	result := engine.ManageResult{Path: path}
	if m.isInstall(file) {
		removed, err := m.Store.Uninstall(ctx, file.Origin)
		if err != nil {
			return none, removed.Explain(err)
		}
		result.Message, result.Trash = fmt.Sprintf("Uninstalled %s (%s)", file.Name, file.Origin), strings.Join(removed.Trashed, ", ")
	} else {
		if result.Trash, err = m.Store.Trash(path); err != nil {
			return none, err
		}
		result.Message = fmt.Sprintf("Deleted %s from %s", file.Name, path)
	}
	if result.Trash != "" {
		result.Message += "; it is now " + result.Trash
	}
	return result, nil
}

// isInstall is false of an install that the user copied or linked elsewhere, marker and all.
func (m Manager) isInstall(file scan.Entry) bool {
	if file.Origin == "" {
		return false
	}
	parent, skills := filepath.Dir(file.InstallDir), m.Store.SkillsDir()
	return within(parent, skills) && within(skills, parent)
}
