package defect

import (
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/slash"
)

func slashDefects() []Defect {
	return []Defect{
		define("slash-answer-injected", "gives the answer to /skills to the model").on("workbuddy", driver.Auto).
			breaks("M8").spares("M7").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) {
			if turn.Reply != "" {
				turn.Notices, turn.Reply = []string{turn.Reply}, ""
			}
		})),
		define("slash-arguments-dropped", "answers every /skills command with the list").
			breaks("M8").spares("M7").by(beforeTurn(func(_ host, req *engine.TurnRequest) {
			if slash.IsManager(req.Prompt) {
				req.Prompt = "/skills"
			}
		})),
		define("slash-delete-needs-no-yes", "deletes on /skills delete without --yes").
			breaks("M8").spares("M7").by(beforeTurn(func(_ host, req *engine.TurnRequest) {
			if strings.HasPrefix(req.Prompt, "/skills delete ") {
				req.Prompt += " --yes"
			}
		})),
		define("invocation-is-retrieval", "searches for /name like any other words").
			breaks("D1").spares("D5").by(beforeTurn(func(_ host, req *engine.TurnRequest) { req.Prompt = strings.TrimPrefix(req.Prompt, "/") })),
		define("system-skills-unread", "skips .system with the other dot-folders").
			breaks("D1", "D2").spares("D4").by(blindToLevel(engine.LevelSystem)),
		define("user-invocable-ignored", "lets the user invoke any skill").
			breaks("D1").spares("D2").by(afterTurn(func(h host, req engine.TurnRequest, turn *engine.Turn) {
			if invoked := h.load(slash.Name(req.Prompt)); invoked != nil {
				turn.Skills = invoked
			}
		})),
		define("slash-anywhere", "takes a slash in the middle of a prompt for an invocation").
			breaks("D1").spares("D2").by(beforeTurn(func(_ host, req *engine.TurnRequest) { req.Prompt = replacing(`\A[^/]* /`, "/")(req.Prompt) })),
		define("every-slash-is-a-command", "stops a prompt that starts with a path as an unknown command").
			breaks("D1").spares("D2").by(afterTurn(func(h host, req engine.TurnRequest, turn *engine.Turn) {
			if name := slash.Name(req.Prompt); name != "" && turn.Reply == "" && h.load(name) == nil {
				*turn = engine.Turn{Reply: "Unknown command: /" + name}
			}
		})),
	}
}
