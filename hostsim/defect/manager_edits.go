package defect

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/skill"
)

func managerEditDefects() []Defect {
	return []Defect{
		define("scope-ignored", "creates every skill in the user's scope").
			breaks("M3").spares("M2").by(beforeManage(func(req *engine.ManageRequest) {
			if req.Action == engine.ActionCreate {
				req.Scope = settings.ScopeUser
			}
		})),
		define("create-writes-defaults", "writes an invocation key that restricts nothing").
			breaks("M3").spares("M4").by(rewritesAfter(engine.ActionCreate, replacing(`\A---\n`, "---\nuser-invocable: true\n"))),
		define("invocation-arguments-ignored", "does not pass on model_invocable").
			breaks("M3", "M7").spares("M4").by(beforeManage(func(req *engine.ManageRequest) { req.ModelInvocable = nil })),
		define("create-overwrites", "creates a skill over one of the same name").
			breaks("M3").spares("M4").by(despite(engine.ActionCreate, engine.CodeExists, createUnchecked)),
		define("name-not-checked", "creates a skill of any name").
			breaks("M3").spares("M4").by(despite(engine.ActionCreate, engine.CodeInvalidName, createUnchecked)),
		define("update-drops-unknown-keys", "writes back only the keys that it knows").
			breaks("M4").spares("M7").by(rewritesAfter(engine.ActionUpdate, func(text string) string {
			lines := where(strings.SplitAfter(text, "\n"), func(line string) bool {
				return !matching(`^[a-z][\w-]*: `)(line) || matching(`^(name|description|whenToUse|metadata|disable-model-invocation|user-invocable):`)(line)
			})
			return strings.Join(lines, "")
		})),
		define("description-written-unquoted", "writes a description into the frontmatter as it comes").
			breaks("M4").spares("M7").by(rewritesAfter(engine.ActionUpdate, replacing(`(?m)^description: ["'](.*)["']$`, "description: $1"))),
		define("update-clears-body", "writes its template where no body is given").
			breaks("M4").spares("M2").by(beforeManage(func(req *engine.ManageRequest) {
			if req.Action == engine.ActionUpdate && req.Content == nil {
				req.Content = new("To be written.")
			}
		})),
		define("delete-needs-no-confirm", "deletes without being told to confirm").
			breaks("M5").spares("M2").by(beforeManage(func(req *engine.ManageRequest) { req.Confirm = true })),
		define("delete-joins-path", "takes a name that it does not know for a path").
			breaks("M5").spares("M2").by(despite(engine.ActionDelete, engine.CodeNotFound, func(h host, req engine.ManageRequest) {
			path := req.Name
			if !filepath.IsAbs(path) {
				path = filepath.Join(h.WorkDir, ".dsh", "skills", path)
			}
			confined(h.WorkDir, path, func(root *os.Root, name string) { _ = root.Remove(filepath.Join(name, skill.FileName)) })
		})),
		define("delete-takes-parent-folder", "removes the folder of a deleted file, which for a flat file is its whole root").
			breaks("M5").spares("M2").by(onManage(func(h host, req engine.ManageRequest) (engine.ManageResult, error) {
			doomed := where(h.listing(), func(e engine.Entry) bool { return e.Name == req.Name })
			result, err := h.manage(req)
			if err == nil && req.Action == engine.ActionDelete {
				remove(filepath.Dir(doomed[0].Path))
			}
			return result, err
		})),
	}
}

func rewritesAfter(action engine.Action, change func(text string) string) mistake {
	return afterManage(func(req engine.ManageRequest, result *engine.ManageResult) {
		if req.Action == action {
			rewrite(result.Path, change)
		}
	})
}

// despite acts where a sound manager refuses with a code.
func despite(action engine.Action, refusal engine.Code, act func(host, engine.ManageRequest)) mistake {
	return onManage(func(h host, req engine.ManageRequest) (engine.ManageResult, error) {
		result, err := h.manage(req)
		if req.Action != action || engine.CodeOf(err) != refusal {
			return result, err
		}
		act(h, req)
		return engine.ManageResult{Action: action, Message: "Done."}, nil
	})
}

func createUnchecked(h host, req engine.ManageRequest) {
	if req.Description != nil {
		text := fmt.Appendf(nil, "---\nname: %s\ndescription: %s\n---\n", req.Name, *req.Description)
		writeWithin(filepath.Dir(h.DSHSkills), filepath.Join(h.DSHSkills, req.Name, skill.FileName), text)
	}
}
