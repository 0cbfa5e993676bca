//go:build unix

package bench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

// embeddedTurn times what docs/library.md has a Go host do for each prompt, in this process.
func (s *session) embeddedTurn(ctx context.Context) probe {
	lib := library.Open(settings.Resolve(settings.Sources{Env: s.env(), Dir: s.home}))
	return func() (time.Duration, error) {
		request := engine.TurnRequest{Prompt: s.nextPrompt(), Session: sessionID}
		start := time.Now()
		unregistered := lib.Register(ctx)
		turn, failed := lib.Turn(ctx, request)
		text, sent := render.Turn(turn, render.NoLimit)
		forgotten := lib.Remember(sessionID, sent)
		elapsed := time.Since(start)
		if !strings.Contains(text, heading) {
			failed = errors.Join(failed, fmt.Errorf("the library's answer to %q lacks %q", request.Prompt, heading))
		}
		return elapsed, errors.Join(unregistered, failed, forgotten)
	}
}
