package mcp

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/slash"
)

// prompts answers from the files as they are now. The SDK's own list is fixed when the server starts.
func (c *connection) prompts(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		switch req := req.(type) {
		case *sdk.ListPromptsRequest:
			return c.listPrompts(ctx)
		case *sdk.GetPromptRequest:
			return c.getPrompt(ctx, req.Params.Name)
		}
		return next(ctx, method, req)
	}
}

func (c *connection) listPrompts(ctx context.Context) (sdk.Result, error) {
	entries, err := c.host.Engine.Listing(ctx)
	if err != nil {
		return nil, err
	}
	result := &sdk.ListPromptsResult{Prompts: []*sdk.Prompt{}, Cacheable: sdk.Cacheable{CacheScope: "private"}}
	for _, entry := range slash.Invocable(entries) {
		result.Prompts = append(result.Prompts, &sdk.Prompt{Name: entry.Name, Description: render.Line(entry.Description)})
	}
	return result, nil
}

func (c *connection) getPrompt(ctx context.Context, name string) (sdk.Result, error) {
	skills, err := c.host.Engine.Load(ctx, name)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: render.Error(err)}
	}
	if len(skills) == 0 || !skills[len(skills)-1].UserInvocable {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "this skill has user-invocable: false, so it is no prompt"}
	}
	text, sent := render.Turn(engine.Turn{Skills: skills}, render.NoLimit)
	c.host.Sent(c.session, sent)
	return &sdk.GetPromptResult{Messages: []*sdk.PromptMessage{{Role: "user", Content: &sdk.TextContent{Text: text}}}}, nil
}
