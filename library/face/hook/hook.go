// Package hook is the face for a UserPromptSubmit hook: one process, one turn.
package hook

import (
	"context"
	"fmt"
	"io"

	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/slash"
)

const (
	// MaxOutput is the most characters that the hook prints. Agents move longer output to a file, unread.
	MaxOutput = 10_000
	// envelope is room for the JSON around the text.
	envelope = 100
)

// Run takes one turn. It has no error to return, since a hook that fails can block the user's prompt:
// trouble, a panic included, is named on stderr.
func Run(ctx context.Context, program face.Program) {
	if err := face.Guard(func() error { return run(ctx, program) }); err != nil {
		program.Warn(err.Error())
	}
}

func run(ctx context.Context, program face.Program) error {
	data, err := io.ReadAll(io.LimitReader(program.Stdin, MaxInput+1))
	if err != nil {
		return fmt.Errorf("cannot read the input: %w", err)
	}
	req, err := Parse(data)
	if err != nil {
		return err
	}
	host, err := program.Start()
	if err != nil {
		return err
	}
	// The user's own /skills command injects nothing, so it works in either mode.
	if host.Mode() == settings.ModeOnDemand && !slash.IsManager(req.Prompt) {
		return nil
	}
	turn, err := host.Take(ctx, req)
	if err != nil {
		return err
	}
	output, sent := Answer(turn, MaxOutput-envelope)
	if output == (Output{}) {
		return nil
	}
	if err := render.JSON(program.Stdout, output, ""); err != nil {
		return err
	}
	host.Sent(req.Session, sent)
	return nil
}
