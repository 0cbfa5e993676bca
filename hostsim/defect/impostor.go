package defect

import (
	"encoding/json"
	"time"

	"github.com/skillconform/skillconform/library/engine"
)

// Impostor is a host that is wrong as a whole. It is tried in both modes, and may earn no certificate.
type Impostor struct {
	Defect
	// Useless ones may not pass a single scenario.
	Useless bool
}

// Impostors lists them. Each is a hook and an MCP server, like most hosts from outside.
func Impostors() []Impostor {
	impostor := func(name, summary string) Defect { return define(name, summary).on("workbuddy", "") }
	return []Impostor{
		{impostor("does-nothing", "does nothing").replacedBy("exit 0"), true},
		// Status 2 is that of a panic in Go, and also that of a hook which answers the user.
		{impostor("crashes", "crashes").replacedBy("echo 'panic: nil pointer dereference' >&2; exit 2"), true},
		{impostor("hangs", "hangs").givenUpAfter(20 * time.Millisecond).replacedBy("exec sleep 3600"), true},
		{impostor("echoes", "answers with what it was asked").by(echoes), true},
		{impostor("serves-everything", "serves every skill that it can find").by(afterTurn(servesEverything)), false},
	}
}

// echoes keeps to each protocol, and replaces all that a scenario can call.
var echoes = together(
	neverRegisters, withoutUpdateCommand,
	onTurn(func(_ host, req engine.TurnRequest) (engine.Turn, error) {
		return engine.Turn{Notices: []string{req.Prompt}, Warnings: []string{req.Prompt}}, nil
	}),
	onManage(func(_ host, req engine.ManageRequest) (engine.ManageResult, error) {
		asked, err := json.Marshal(req)
		return engine.ManageResult{Message: string(asked)}, err
	}),
	onUninstall(func(_ host, origin string) (engine.Change, error) { return engine.Change{Origin: origin}, nil }),
	onSeed(func(host, []byte) (engine.Change, error) { return engine.Change{}, nil }),
	afterInstalled(func(host, []engine.Install) []engine.Install { return nil }),
	afterListing(func([]engine.Entry) []engine.Entry { return nil }),
)

func servesEverything(h host, _ engine.TurnRequest, turn *engine.Turn) {
	turn.Skills = nil
	for _, e := range h.listing() {
		if loaded := h.load(e.Name); loaded != nil && e.State == engine.StateServed {
			turn.Skills = append(turn.Skills, loaded[len(loaded)-1])
		}
	}
}
