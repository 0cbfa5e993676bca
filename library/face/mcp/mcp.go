// Package mcp is the face for an MCP client on stdio: the tools skill_search and skill_manager, and a prompt for each skill.
package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

// Options choose what the server offers.
type Options struct {
	// Manage offers skill_manager, with which a model can write and delete skills.
	Manage bool
}

// Run serves one connection, which is one session, until the client closes it.
func Run(ctx context.Context, program face.Program, options Options) error {
	host, err := program.Start()
	if err != nil {
		return err
	}
	host.Register(ctx)
	c := &connection{host: host, session: rand.Text()}
	server := sdk.NewServer(&sdk.Implementation{Name: program.Name, Version: program.Version}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Prompts: &sdk.PromptCapabilities{}},
	})
	server.AddReceivingMiddleware(c.oneAtATime, c.prompts) // outermost first
	if host.Mode() != settings.ModeAuto {
		sdk.AddTool(server, &sdk.Tool{
			Name: "skill_search",
			Description: "Find skills, which are tested instructions for particular tasks, and return their text. " +
				"Call it before a task that may have a house convention or a specialised procedure.",
		}, c.search)
	}
	if options.Manage {
		server.AddTool(managerTool(), c.manage)
	}
	err = server.Run(ctx, stdio{program})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type connection struct {
	host    *face.Host
	session string
	busy    sync.Mutex
}

// oneAtATime keeps parallel calls from sending one dependency twice, and a panic from ending the server.
func (c *connection) oneAtATime(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (result sdk.Result, err error) {
		if method == "tools/call" || method == "prompts/get" {
			c.busy.Lock()
			defer c.busy.Unlock()
		}
		err = face.Guard(func() (err error) {
			result, err = next(ctx, method, req)
			return err
		})
		c.host.Warn(c.host.Engine.Warnings()...)
		return result, err
	}
}

type searchInput struct {
	Query string `json:"query" jsonschema:"The task in a few specific words, or /name to load the skill of that name."`
}

// search has no structured output, which the SDK spells as any.
func (c *connection) search(ctx context.Context, _ *sdk.CallToolRequest, in searchInput) (*sdk.CallToolResult, any, error) {
	turn, err := c.host.Take(ctx, engine.TurnRequest{Prompt: in.Query, FromModel: true, Session: c.session})
	if err != nil {
		return failure(err), nil, nil
	}
	text, sent := render.Turn(turn, render.NoLimit)
	if text == "" {
		text = "No skill matches. Carry on without one."
	}
	if ctx.Err() == nil {
		c.host.Sent(c.session, sent)
	}
	return textResult(text), nil, nil
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: strings.TrimRight(text, "\n")}}}
}

func failure(err error) *sdk.CallToolResult {
	type coded struct {
		Code    engine.Code `json:"code"`
		Message string      `json:"message"`
	}
	result := textResult(render.Error(err))
	result.IsError = true
	result.StructuredContent = coded{engine.CodeOf(err), err.Error()}
	return result
}
