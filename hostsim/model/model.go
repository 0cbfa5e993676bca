// Package model is the language model's side of a turn, in OpenAI's chat
// format: two scripted models, a client for a real one, and a server that
// records what an agent sends.
package model

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
)

// SearchTool ends the name of the retrieval tool. Agents put the server's name before it.
const SearchTool = "skill_search"

// Model answers a chat. The prompt is what the user typed, which an agent's messages may wrap.
type Model interface {
	Complete(ctx context.Context, prompt string, request Request) (Message, error)
}

// Request is one call of a model.
type Request struct {
	Model    string    `json:"model"`
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools,omitempty"`
	Stream   bool      `json:"stream,omitempty"`
}

// Message is one entry of a chat.
type Message struct {
	Role       string     `json:"role"`
	Content    Content    `json:"content"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

// Content is a message's text. On the wire it is a string, null or a list of parts.
type Content string

// UnmarshalJSON joins the text of the parts.
func (c *Content) UnmarshalJSON(data []byte) error {
	if !strings.HasPrefix(string(data), "[") {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct {
		Text string `json:"text"`
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		*c += Content(part.Text + "\n")
	}
	return err
}

// Tool is a function that the model may call.
type Tool struct {
	Type     string   `json:"type"`
	Function Function `json:"function"`
}

// Function describes a tool.
type Function struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
}

// ToolCall is the model's request to run a tool.
type ToolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function Call   `json:"function"`
}

// Call names a function and holds its arguments as JSON text.
type Call struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// SearchArguments are those of the retrieval tool.
type SearchArguments struct {
	Query string `json:"query"`
}

// Query returns what a call of the retrieval tool asks for.
func (c ToolCall) Query() (query string, ok bool) {
	var arguments SearchArguments
	if !strings.HasSuffix(c.Function.Name, SearchTool) || json.Unmarshal([]byte(c.Function.Arguments), &arguments) != nil {
		return "", false
	}
	return arguments.Query, arguments.Query != ""
}

// SearchOffer is the retrieval tool as an agent offers it.
func SearchOffer(name string) Tool {
	return Tool{Type: "function", Function: Function{
		Name:        name,
		Description: "Search the skills library for instructions and house conventions that fit the task.",
		Parameters:  json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
	}}
}

// SearchToolName returns the name under which the retrieval tool is offered, or "".
func (r Request) SearchToolName() string {
	for _, tool := range r.Tools {
		if strings.HasSuffix(tool.Function.Name, SearchTool) {
			return tool.Function.Name
		}
	}
	return ""
}

// Injected is all that reached the model other than through a tool or from itself.
func (r Request) Injected() string {
	return r.text(func(role string) bool { return role != "tool" && role != "assistant" })
}

// ToolResults is all that reached the model through tools. Agents rewrite call ids, so those are not matched.
func (r Request) ToolResults() string {
	return r.text(func(role string) bool { return role == "tool" })
}

func (r Request) text(wanted func(role string) bool) string {
	var text strings.Builder
	for _, message := range r.Messages {
		if wanted(message.Role) {
			text.WriteString(Unwrap(string(message.Content)) + "\n")
		}
	}
	return text.String()
}

// Unwrap returns the strings of a message that is a JSON document, in order and
// each once, since some agents hand on a tool's whole result. Other text stays as it is.
func Unwrap(content string) string {
	if !json.Valid([]byte(content)) {
		return content
	}
	var texts []string
	decoder := json.NewDecoder(strings.NewReader(content))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if text, ok := token.(string); ok && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
