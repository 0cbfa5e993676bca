// Package manage lists, inspects, writes, deletes and validates skill files. The command line, the MCP tool
// and /skills all come here.
package manage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/plaintext"
	"github.com/skillconform/skillconform/library/scan"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/skill"
)

const defaultPreview = 600

// Manager acts on one scan. It takes names that the scan found, and never a path.
type Manager struct {
	Skills *scan.Snapshot
	// MustExist makes an absent root an error of validate, as is right for one that the user named.
	MustExist bool
	// Store holds the trash and the installs. Without one nothing can be deleted.
	Store *install.Store

	DefaultScope string
	// UserDir and ProjectDir are where the two scopes create skills. ProjectDir lies in Project.
	UserDir, ProjectDir, Project string
}

// Do carries out a request. After an error nothing on disk has changed.
func (m Manager) Do(ctx context.Context, req engine.ManageRequest) (result engine.ManageResult, err error) {
	if req.Scope != "" && req.Scope != settings.ScopeUser && req.Scope != settings.ScopeProject {
		return result, engine.Errorf(engine.CodeInvalidArgument, "there is no scope %q; use user or project", req.Scope)
	}
	switch req.Action {
	case engine.ActionList:
		if result.Skills = List(m.Skills); len(result.Skills) == 0 {
			result.Message = "No skills were found; roots shows where they are looked for."
		}
	case engine.ActionRoots:
		result.Roots = m.roots()
	case engine.ActionInspect:
		result.Details, err = m.inspect(req)
	case engine.ActionCreate:
		result, err = m.create(req)
	case engine.ActionUpdate:
		result, err = m.update(req, "Updated")
	case engine.ActionEnable:
		result, err = m.update(engine.ManageRequest{Name: req.Name, Scope: req.Scope, ModelInvocable: new(true)}, "Enabled")
	case engine.ActionDisable:
		result, err = m.update(engine.ManageRequest{Name: req.Name, Scope: req.Scope, ModelInvocable: new(false)}, "Disabled")
	case engine.ActionDelete:
		result, err = m.delete(ctx, req)
	case engine.ActionValidate:
		result = m.validate()
	default:
		err = engine.Errorf(engine.CodeInvalidArgument,
			"there is no action %q; use list, roots, inspect, create, update, enable, disable, delete or validate", req.Action)
	}
	result.Action = req.Action
	return result, err
}

// LocalID is the id of a skill on disk.
func LocalID(name string) string { return "local/" + name }

// NotFound is the error for a name that the scan did not find.
func NotFound(name string) error {
	if strings.TrimSpace(name) == "" {
		return engine.Errorf(engine.CodeInvalidArgument, "a skill's name is needed")
	}
	return engine.Errorf(engine.CodeNotFound, "no skill is named %q; list shows the names, and validate the files that cannot be loaded", name)
}

// List describes every skill file.
func List(skills *scan.Snapshot) []engine.Entry {
	files := skills.Files()
	entries := make([]engine.Entry, len(files))
	for i, file := range files {
		entries[i] = Describe(file)
	}
	return entries
}

// Describe is a scanned file as the faces show it.
func Describe(file scan.Entry) engine.Entry {
	entry := engine.Entry{
		Name: file.Name, Description: file.Description, Path: file.Path, Level: engine.Level(file.Level), ID: LocalID(file.Name),
		Rank: file.Rank, Source: file.Root, Format: "bundle", Origin: file.Origin,
		ModelInvocable: file.ModelInvocable, UserInvocable: file.UserInvocable, State: engine.StateServed,
	}
	if file.Flat {
		entry.Format = "flat"
	}
	if winner := file.ShadowedBy; winner != nil {
		entry.State, entry.ShadowedBy = engine.StateShadowed, &engine.Winner{Level: engine.Level(winner.Level), Path: winner.Path}
	} else if !file.ModelInvocable {
		entry.State = engine.StateDisabled
	}
	return entry
}

func (m Manager) roots() []engine.Root {
	var roots []engine.Root
	for _, root := range m.Skills.Roots() {
		level := engine.Level(root.Level)
		described := engine.Root{Rank: root.Rank, Level: level, Dir: root.Dir, Exists: root.Exists, ReadOnly: readOnly(level), Note: root.Problem}
		if root.SameAs != "" {
			described.Note = fmt.Sprintf("read once, as %s", root.SameAs)
		}
		roots = append(roots, described)
	}
	return roots
}

func readOnly(level engine.Level) bool {
	return level == engine.LevelOtherHosts || level == engine.LevelSystem
}

func (m Manager) inspect(req engine.ManageRequest) ([]engine.Detail, error) {
	files := m.Skills.ByName(req.Name)
	if len(files) == 0 {
		return nil, NotFound(req.Name)
	}
	limit := cmp.Or(req.Preview, defaultPreview)
	if limit < 0 {
		limit = math.MaxInt
	}
	details := make([]engine.Detail, len(files))
	for i, file := range files {
		loaded, err := skill.Load(file.Path)
		if err != nil {
			return nil, engine.Errorf(engine.CodeBrokenSkill, "%w", err)
		}
		details[i] = engine.Detail{Entry: Describe(file), Frontmatter: loaded.Frontmatter()}
		details[i].Preview = plaintext.Clip(loaded.Body, limit)
		details[i].Truncated = details[i].Preview != loaded.Body
	}
	return details, nil
}
