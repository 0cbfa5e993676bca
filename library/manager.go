package library

import (
	"context"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/manage"
	"github.com/skillconform/skillconform/library/scan"
)

// Listing returns every skill file in rank order, the shadowed and the hidden included.
func (l *Library) Listing(context.Context) ([]engine.Entry, error) {
	return manage.List(l.lookAndWarn("").Snapshot), nil
}

// Manage lists, inspects, edits or validates skill files.
func (l *Library) Manage(ctx context.Context, req engine.ManageRequest) (engine.ManageResult, error) {
	v := l.lookAndWarn(req.Dir)
	manager := manage.Manager{
		Skills: v.Snapshot, Store: l.shared, DefaultScope: l.settings.DefaultScope,
		UserDir: l.settings.DSHSkills, Project: v.project, ProjectDir: projectSkills(v.project),
	}
	if req.Action == engine.ActionValidate && len(req.Only) > 0 {
		var roots []scan.Root
		for _, dir := range req.Only {
			roots = append(roots, explicitRoot(l.absolute(dir)))
		}
		manager.Skills, manager.MustExist = l.scanner.Scan(roots), true
	}
	result, err := manager.Do(ctx, req)
	return result, coded(err)
}

func explicitRoot(dir string) scan.Root {
	return scan.Root{Level: string(engine.LevelExplicit), Dir: dir}
}
