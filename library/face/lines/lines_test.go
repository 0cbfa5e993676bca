package lines_test

import (
	"context"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/hook"
	"github.com/skillconform/skillconform/library/face/lines"
	"github.com/skillconform/skillconform/library/settings"
)

// echo decorates an engine, as another program may.
type echo struct{ engine.Engine }

func (echo) Turn(_ context.Context, req engine.TurnRequest) (engine.Turn, error) {
	switch req.Prompt {
	case "panic":
		panic("boom")
	case "miss":
		return engine.Turn{}, nil
	}
	return engine.Turn{Notices: []string{req.Prompt}}, nil
}

func TestEveryMessageGetsOneLine(t *testing.T) {
	input := []string{`{"prompt":"miss"}` + "\r", "", "nonsense", strings.Repeat("x", hook.MaxInput+1), `{"prompt":"panic"}`, `{"prompt":"last"}`}
	var stdout, stderr strings.Builder
	err := lines.Run(t.Context(), face.Program{
		Stdin: strings.NewReader(strings.Join(input, "\n")), Stdout: &stdout, Stderr: &stderr,
		Open: func(s settings.Settings) (engine.Engine, error) { return echo{library.Open(s)}, nil },
	})
	want := strings.Repeat("{}\n", 4) + `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"Note: last"}}` + "\n"
	if err != nil || stdout.String() != want {
		t.Errorf("got %q, %v", stdout.String(), err)
	}
	for _, cause := range []string{"cannot read the input", "8 MiB", "boom"} {
		if !strings.Contains(stderr.String(), cause) {
			t.Errorf("want %q in %q", cause, stderr.String())
		}
	}
}
