package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

const hookEvent = "UserPromptSubmit"

type hookInput struct {
	SessionID      string `json:"session_id"`
	TranscriptPath string `json:"transcript_path"`
	Cwd            string `json:"cwd"`
	PermissionMode string `json:"permission_mode"`
	Event          string `json:"hook_event_name"`
	Prompt         string `json:"prompt"`
}

func encodeHookInput(turn Turn, dir string) ([]byte, error) {
	transcript := filepath.Join(dir, ".transcripts", turn.SessionID+".jsonl")
	return json.Marshal(hookInput{turn.SessionID, transcript, dir, "default", hookEvent, turn.Prompt})
}

type hookOutput struct {
	Continue   *bool  `json:"continue"`
	StopReason string `json:"stopReason"`
	Decision   string `json:"decision"`
	Reason     string `json:"reason"`
	Specific   *struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

// decodeHookOutput reports whether text is one JSON object, and fails on one that agents would reject.
func decodeHookOutput(text string) (reply Reply, isObject bool, err error) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") || !json.Valid([]byte(text)) {
		return Reply{}, false, nil
	}
	var output hookOutput
	if err := json.Unmarshal([]byte(text), &output); err != nil {
		return Reply{}, true, violation("printed JSON that is no hook output: %v", err)
	}
	switch {
	case output.Decision == "block" || output.Continue != nil && !*output.Continue:
		return Reply{Blocked: true, ToUser: output.Reason + output.StopReason}, true, nil
	case output.Specific == nil:
		return Reply{}, true, nil
	case output.Specific.Event != hookEvent:
		return Reply{}, true, violation("printed a hookEventName of %q, where agents need %q", output.Specific.Event, hookEvent)
	}
	return Reply{Injected: output.Specific.Context}, true, nil
}

func noise(line string) *HostError {
	return &HostError{Trouble: Noise, Message: fmt.Sprintf("printed %.120q on stdout, which is no part of its protocol", line)}
}

// hookDriver starts a process for each turn.
type hookDriver struct{ Config }

func (d hookDriver) Turn(ctx context.Context, turn Turn) (Reply, error) {
	command, err := d.Launch(turn)
	if err != nil {
		return Reply{}, err
	}
	input, err := encodeHookInput(turn, command.Dir)
	if err != nil {
		return Reply{}, err
	}
	output, err := d.Processes.Run(ctx, command, input, turn.Timeout)
	if err != nil {
		return Reply{}, err
	}
	if reply, isObject, err := decodeHookOutput(output.Stdout); isObject {
		return reply, err
	}
	// With anything beside the JSON, an agent takes the whole for plain text and the model gets it undecoded.
	if strings.Contains(output.Stdout, `"hookSpecificOutput"`) {
		return Reply{}, noise(strayLine(output.Stdout))
	}
	return Reply{Injected: output.Stdout}, nil
}

func strayLine(stdout string) string {
	for line := range strings.Lines(stdout) {
		if line = strings.TrimSpace(line); line != "" && !json.Valid([]byte(line)) {
			return line
		}
	}
	return stdout
}

// linesDriver keeps one process, which answers each line with a line.
type linesDriver struct {
	Config
	host *process
}

func (d *linesDriver) Turn(ctx context.Context, turn Turn) (Reply, error) {
	ctx, cancel := withDeadline(ctx, turn.Timeout)
	defer cancel()
	if d.host == nil {
		command, err := d.Launch(turn)
		if err != nil {
			return Reply{}, err
		}
		if d.host, err = d.Processes.start(command); err != nil {
			return Reply{}, err
		}
	}
	// A second line for the last prompt would pass for the answer to this one.
	if early := strings.TrimSpace(d.host.stdout.text()); early != "" {
		return Reply{}, noise(early)
	}
	input, err := encodeHookInput(turn, d.host.cmd.Dir)
	if err != nil {
		return Reply{}, err
	}
	d.host.send(ctx, input)
	line, err := d.host.nextLine(ctx)
	if err != nil {
		return Reply{}, err
	}
	reply, isObject, err := decodeHookOutput(string(line))
	if !isObject {
		return Reply{}, noise(string(line))
	}
	if d.Mode == OnDemand {
		reply = Reply{ToolOffered: true, ToolResult: reply.Injected, Queries: []string{turn.Prompt}, ToUser: reply.ToUser, ToolError: reply.Blocked}
	}
	return reply, err
}
