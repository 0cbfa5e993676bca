package manage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/internal/atomicfile"
	"github.com/skillconform/skillconform/library/internal/splice"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/skill"
)

// The limits of the Agent Skills format, in characters.
const (
	maxName        = 64
	maxDescription = 1024
)

const nameRule = "lower-case letters and digits, with single hyphens between words, within 64 characters"

func wellFormed(name string) bool {
	return len(name) <= maxName && !slices.ContainsFunc(strings.Split(name, "-"), func(word string) bool {
		return word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") != ""
	})
}

func changesOf(req engine.ManageRequest) splice.Changes {
	return splice.Changes{
		Description: req.Description, WhenToUse: req.WhenToUse, Body: req.Content,
		ModelInvocable: req.ModelInvocable, UserInvocable: req.UserInvocable,
	}
}

var errNoDescription = engine.Errorf(engine.CodeInvalidArgument, "a skill needs a description, since that is how it is found")

func (m Manager) create(req engine.ManageRequest) (engine.ManageResult, error) {
	var none engine.ManageResult
	if !wellFormed(req.Name) {
		return none, engine.Errorf(engine.CodeInvalidName, "%q is no name for a new skill; use %s", req.Name, nameRule)
	}
	if existing := m.Skills.ByName(req.Name); len(existing) > 0 {
		return none, engine.Errorf(engine.CodeExists, "%q already exists at %s; change that one, or choose another name", req.Name, existing[0].Path)
	}
	if req.Description == nil || strings.TrimSpace(*req.Description) == "" {
		return none, errNoDescription
	}
	changes := changesOf(req)
	if req.Content == nil || strings.TrimSpace(*req.Content) == "" {
		changes.Body = new("# " + req.Name + "\n\n" + *req.Description)
	}
	file, err := splice.New(req.Name, changes)
	if err != nil {
		return none, engine.Errorf(engine.CodeInvalidArgument, "cannot create %q: %w", req.Name, err)
	}

	dir, err := m.scopeDir(cmp.Or(req.Scope, m.DefaultScope))
	if err != nil {
		return none, err
	}
	dir = filepath.Join(dir, req.Name)
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return none, engine.Errorf(engine.CodeExists, "%s already exists; move it away, or choose another name", dir)
	} else if err != nil {
		return none, err
	}
	path := filepath.Join(dir, skill.FileName)
	if err := atomicfile.Write(path, file, 0o644); err != nil {
		return none, errors.Join(err, os.Remove(dir))
	}
	return engine.ManageResult{Message: fmt.Sprintf("Created %s at %s", req.Name, path), Path: path}, nil
}

// scopeDir makes the directory of a scope. A project comes from anywhere, so its links may not lead the write out of it.
func (m Manager) scopeDir(scope string) (string, error) {
	if scope != settings.ScopeProject {
		if m.UserDir == "" {
			return "", engine.Errorf(engine.CodeInvalidArgument, "there is no home directory; set DSH_HOME, or use the project scope")
		}
		return m.UserDir, os.MkdirAll(m.UserDir, 0o755)
	}
	existing := m.ProjectDir
	for !exists(existing) && existing != m.Project {
		existing = filepath.Dir(existing)
	}
	if m.ProjectDir != m.UserDir && exists(existing) && !within(existing, m.Project) {
		return "", engine.Errorf(engine.CodeReadOnly, "%s leads out of the project; remove that link, or use the user scope", existing)
	}
	return m.ProjectDir, os.MkdirAll(m.ProjectDir, 0o755)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// within reports whether path really lies in dir, once links are followed.
func within(path, dir string) bool {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return false
	}
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
