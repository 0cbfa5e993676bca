package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
)

// MaxInput is the size in bytes of the largest message that is read.
const MaxInput = 8 << 20

// ErrTooLarge refuses a message over MaxInput.
var ErrTooLarge = fmt.Errorf("the input is over the limit of %d MiB", MaxInput>>20)

// Parse reads a UserPromptSubmit message.
func Parse(data []byte) (engine.TurnRequest, error) {
	if len(data) > MaxInput {
		return engine.TurnRequest{}, ErrTooLarge
	}
	var input struct {
		Prompt    *string `json:"prompt"`
		SessionID string  `json:"session_id"`
		Cwd       string  `json:"cwd"`
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil {
		err = json.Unmarshal(data, &input)
	}
	const want = `want a JSON object such as {"prompt":"…"}`
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok { // Its own text names Go types.
		err = fmt.Errorf("%s is a JSON %s", cmp.Or(mismatch.Field, "it"), mismatch.Value)
	}
	if err != nil {
		return engine.TurnRequest{}, fmt.Errorf("cannot read the input: %w; %s", err, want)
	}
	if input.Prompt == nil {
		return engine.TurnRequest{}, fmt.Errorf("the input has no prompt; %s", want)
	}
	return engine.TurnRequest{Prompt: *input.Prompt, Session: input.SessionID, Dir: input.Cwd}, nil
}

// Output is a hook's answer. Some agents reject keys that they do not know, so it has no others.
type Output struct {
	Decision string     `json:"decision,omitempty"`
	Reason   string     `json:"reason,omitempty"`
	Specific *Injection `json:"hookSpecificOutput,omitempty"`
}

// Injection is text for the model.
type Injection struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// Answer renders a turn, and returns the skills whose bodies it holds. A miss is the zero Output.
func Answer(turn engine.Turn, limit int) (Output, []engine.Skill) {
	if turn.Reply != "" {
		return Output{Decision: "block", Reason: shorten(turn.Reply, limit)}, nil
	}
	text, sent := render.Turn(turn, limit)
	if text == "" {
		return Output{}, nil
	}
	return Output{Specific: &Injection{Event: "UserPromptSubmit", Context: text}}, sent
}

// shorten keeps the lines of a reply that fit.
func shorten(reply string, limit int) string {
	const more = "… The rest does not fit here; the command line shows all of it."
	if limit == render.NoLimit || render.Size(reply) <= limit {
		return reply
	}
	left, end := limit-render.Size(more), 0
	for line := range strings.Lines(reply) {
		if left -= render.Size(line); left < 0 {
			break
		}
		end += len(line)
	}
	return reply[:end] + more
}
