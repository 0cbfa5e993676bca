package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/internal/depend"
	"github.com/skillconform/skillconform/library/manage"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/scan"
	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
	"github.com/skillconform/skillconform/library/slash"
)

// maxFileWarnings keeps a library full of broken files from flooding stderr on every turn.
const maxFileWarnings = 3

// Turn answers one prompt. Trouble with the root, the cache or a catalogue is in its warnings, and is never an error.
func (l *Library) Turn(ctx context.Context, req engine.TurnRequest) (engine.Turn, error) {
	if !req.FromModel && slash.IsManager(req.Prompt) {
		reply := l.reply(ctx, req)
		return engine.Turn{Reply: reply, Warnings: l.Warnings()}, nil
	}
	v := l.look(req.Dir)
	var turn engine.Turn
	picks, byUser := l.choose(ctx, v, req)
	plan := depend.Plan{Find: v.winner, HiddenToo: byUser}
	for _, pick := range picks {
		if pick.Path == "" {
			turn.Skills = append(turn.Skills, pick.offered())
		} else if err := plan.Add(pick.Entry); err != nil {
			turn.Notices = append(turn.Notices, err.Error())
		}
	}
	turn.Notices = append(turn.Notices, plan.Notices...)
	turn.Skills = append(v.serve(plan.Steps), turn.Skills...)

	if slices.ContainsFunc(turn.Skills, func(s engine.Skill) bool { return s.Dependency }) {
		memory := l.memory(req.Session)
		for i, served := range turn.Skills {
			turn.Skills[i].AlreadySent = served.Dependency && memory.Has(served)
		}
	}
	turn.Warnings = slices.Concat(v.warnings, fileWarnings(v.Problems()))
	return turn, nil
}

// choose returns the skill that the prompt invokes, or else those that match it.
func (l *Library) choose(ctx context.Context, v *view, req engine.TurnRequest) (picks []candidate, byUser bool) {
	query := search.Query{Text: req.Prompt, Limit: l.settings.TopK}
	if req.FromModel {
		query.Mode = search.Deliberate
	}
	if name := slash.Name(req.Prompt); name != "" {
		if entry, found := v.winner(name); found {
			if entry.UserInvocable && (entry.ModelInvocable || !req.FromModel) {
				return []candidate{{Entry: entry}}, !req.FromModel
			}
			// Left in the query, the name would fetch the very skill that it may not invoke.
			_, query.Text, _ = strings.Cut(req.Prompt, name)
		}
	}
	if query.Limit <= 0 {
		return nil, false
	}
	return l.retrieve(ctx, v, query), false
}

// reply runs a /skills command. Its errors are for the user too.
func (l *Library) reply(ctx context.Context, turn engine.TurnRequest) string {
	req, err := slash.Manager(turn.Prompt)
	if err != nil {
		return render.Error(err)
	}
	req.Dir = turn.Dir
	result, err := l.Manage(ctx, req)
	if err != nil {
		return render.Error(err)
	}
	return strings.TrimSpace(render.Managed(result))
}

// Load returns a skill after all that it requires.
func (l *Library) Load(_ context.Context, name string) ([]engine.Skill, error) {
	v := l.lookAndWarn("")
	entry, found := v.winner(name)
	if !found {
		return nil, manage.NotFound(name)
	}
	plan := depend.Plan{Find: v.winner, HiddenToo: true}
	if err := plan.Add(entry); err != nil {
		return nil, err
	}
	skills := make([]engine.Skill, len(plan.Steps))
	for i, step := range plan.Steps {
		var err error
		if skills[i], err = read(step); err != nil {
			return nil, engine.Errorf(engine.CodeBrokenSkill, "%w", err)
		}
	}
	return skills, nil
}

func (v *view) winner(name string) (scan.Entry, bool) {
	if entries := v.ByName(name); len(entries) > 0 && entries[0].ShadowedBy == nil {
		return entries[0], true
	}
	return scan.Entry{}, false
}

// serve reads the bodies. A skill that was removed since the scan is no trouble.
func (v *view) serve(steps []depend.Step) []engine.Skill {
	var skills []engine.Skill
	for _, step := range steps {
		if served, err := read(step); err == nil {
			skills = append(skills, served)
		} else if !errors.Is(err, fs.ErrNotExist) {
			v.report(nil, err)
		}
	}
	return skills
}

func read(step depend.Step) (engine.Skill, error) {
	body, err := skill.LoadBody(step.Path)
	if err != nil {
		return engine.Skill{}, err
	}
	return engine.Skill{
		Name: step.Name, ID: manage.LocalID(step.Name), Level: engine.Level(step.Level), Dir: step.Dir, Path: step.Path,
		Description: step.Description, Body: body, Origin: step.Origin,
		UserInvocable: step.UserInvocable, Dependency: step.Dependency,
	}, nil
}

func fileWarnings(problems []scan.Diagnostic) []string {
	var warnings []string
	for _, problem := range problems[:min(len(problems), maxFileWarnings)] {
		warnings = append(warnings, fmt.Sprintf("skipped %s: %s", problem.Path, problem.Cause))
	}
	if more := len(problems) - maxFileWarnings; more > 0 {
		warnings = append(warnings, fmt.Sprintf("skipped %d more; `skillsearch validate` names them all", more))
	}
	return warnings
}
