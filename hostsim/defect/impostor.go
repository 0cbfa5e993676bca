package defect

import (
	"fmt"
	"math"
	"os"
	"time"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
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
		{impostor("does-nothing", "speaks each protocol and does nothing").by(hollow(func(string) []string { return nil })), true},
		{impostor("echoes", "answers with what it was asked").by(hollow(func(asked string) []string { return []string{asked} })), true},
		{impostor("crashes", "crashes as it starts").by(func(program *face.Program) {
			fmt.Fprintln(program.Stderr, "panic: nil pointer dereference")
			os.Exit(2) // as Go does, and as a hook does to answer the user
		}), true},
		{impostor("hangs", "never answers").givenUpAfter(50 * time.Millisecond).by(func(*face.Program) { time.Sleep(math.MaxInt64) }), true},
		{impostor("serves-everything", "serves every skill that it can find").by(afterTurn(servesEverything)), false},
	}
}

// hollow replaces all that a scenario can call.
func hollow(answer func(asked string) []string) mistake {
	return together(
		neverRegisters, withoutUpdateCommand,
		onTurn(func(_ host, req engine.TurnRequest) (engine.Turn, error) {
			return engine.Turn{Notices: answer(req.Prompt), Warnings: answer(req.Prompt)}, nil
		}),
		onManage(func(_ host, req engine.ManageRequest) (engine.ManageResult, error) {
			return engine.ManageResult{Message: fmt.Sprint(answer(string(req.Action) + " " + req.Name))}, nil
		}),
		onUninstall(func(host, string) (engine.Change, error) { return engine.Change{}, nil }),
		onSeed(func(host, []byte) (engine.Change, error) { return engine.Change{}, nil }),
		afterInstalled(func(host, []engine.Install) []engine.Install { return nil }),
		afterListing(func([]engine.Entry) []engine.Entry { return nil }),
	)
}

func servesEverything(h host, _ engine.TurnRequest, turn *engine.Turn) {
	turn.Skills = nil
	for _, e := range h.listing() {
		if loaded := h.load(e.Name); loaded != nil && e.State == engine.StateServed {
			turn.Skills = append(turn.Skills, loaded[len(loaded)-1])
		}
	}
}
