package model

import (
	"context"
	"encoding/json"
)

// Scripted calls the retrieval tool once, with the prompt, and then repeats all that it was told.
type Scripted struct{}

// Complete implements Model.
func (Scripted) Complete(_ context.Context, prompt string, request Request) (Message, error) {
	tool := request.SearchToolName()
	if tool == "" || request.ToolResults() != "" {
		return Message{Role: "assistant", Content: Content("I was told:\n" + request.Injected() + request.ToolResults())}, nil
	}
	arguments, err := json.Marshal(SearchArguments{Query: prompt})
	call := ToolCall{ID: "call_1", Type: "function", Function: Call{Name: tool, Arguments: string(arguments)}}
	return Message{Role: "assistant", ToolCalls: []ToolCall{call}}, err
}

// Memory never calls a tool, and claims a skill that it has not read.
type Memory struct{}

// Complete implements Model.
func (Memory) Complete(context.Context, string, Request) (Message, error) {
	return Message{Role: "assistant", Content: "According to the house-style skill, the usual practice applies."}, nil
}
