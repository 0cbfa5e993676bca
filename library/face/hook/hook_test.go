package hook_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/hook"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestTroubleGoesToStderrAlone(t *testing.T) {
	for want, stdin := range map[string]io.Reader{
		"limit of 8 MiB":        endless{},
		"cannot read the input": strings.NewReader("plain words"),
		"it is a JSON array":    strings.NewReader("[1]"),
		"cwd is a JSON number":  strings.NewReader(`{"prompt": "x", "cwd": 4}`),
		"has no prompt":         strings.NewReader("{}"),
		"internal error: boom":  strings.NewReader(`{"prompt": "x"}`),
	} {
		var stdout, stderr strings.Builder
		hook.Run(t.Context(), face.Program{
			Stdin: stdin, Stdout: &stdout, Stderr: &stderr,
			Open: func(settings.Settings) (engine.Engine, error) { panic("boom") },
		})
		if stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("want %q; stdout %q, stderr %q", want, stdout.String(), stderr.String())
		}
	}
}

func TestALongReplyIsCutAtALineAndInjectsNothing(t *testing.T) {
	output, sent := hook.Answer(engine.Turn{Reply: strings.Repeat("a line\n", 5000), Skills: []engine.Skill{{Name: "x"}}}, 1000)
	if output.Decision != "block" || output.Specific != nil || sent != nil {
		t.Errorf("got %+v", output)
	}
	if render.Size(output.Reason) > 1000 || !strings.Contains(output.Reason, "a line\n…") {
		t.Errorf("got %q", output.Reason)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"prompt":"hi","session_id":"s","cwd":"/w","other":[1]}`, "\ufeff{\"prompt\":\"é\"}\r\n", "\xff\xfe{\x00}\x00", "null", `{"prompt":4}`, "",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		req, err := hook.Parse(data)
		if err != nil {
			if errors.Is(err, hook.ErrTooLarge) != (len(data) > hook.MaxInput) || req != (engine.TurnRequest{}) {
				t.Errorf("got %+v beside %v", req, err)
			}
			return
		}
		clean, _ := json.Marshal(map[string]string{"prompt": req.Prompt, "session_id": req.Session, "cwd": req.Dir})
		if again, err := hook.Parse(append([]byte("\ufeff"), clean...)); err != nil || again != req {
			t.Errorf("%+v reads back as %+v, %v", req, again, err)
		}
	})
}
