// Package lines is the face of a resident host: a hook's message on each line of stdin, and one line in answer to each.
package lines

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/hook"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

// Run answers until stdin ends. A line that cannot be answered is named on stderr and gets {}, so the caller stays in step.
func Run(ctx context.Context, program face.Program) error {
	host, err := program.Start()
	if err != nil {
		return err
	}
	host.Register(ctx)
	input := bufio.NewReader(program.Stdin)
	for ctx.Err() == nil {
		line, readErr := face.ReadLine(input, hook.MaxInput)
		if len(bytes.TrimSpace(line)) > 0 {
			if err := answer(ctx, host, line); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
	return ctx.Err()
}

func answer(ctx context.Context, host *face.Host, line []byte) error {
	var req engine.TurnRequest
	var turn engine.Turn
	if err := face.Guard(func() (err error) {
		if req, err = hook.Parse(line); err != nil {
			return err
		}
		req.FromModel = host.Mode() == settings.ModeOnDemand
		turn, err = host.Take(ctx, req)
		return err
	}); err != nil {
		host.Warn(err.Error())
	}
	output, sent := hook.Answer(turn, render.NoLimit)
	if err := render.JSON(host.Stdout, output, ""); err != nil {
		return err
	}
	host.Sent(req.Session, sent)
	return nil
}
