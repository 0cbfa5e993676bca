package mcp

import (
	"bytes"
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
)

const managerSchema = `{
  "type": "object",
  "required": ["action"],
  "additionalProperties": false,
  "properties": {
    "action": {"type": "string", "enum": ["list", "roots", "inspect", "create", "update", "enable", "disable", "delete", "validate"]},
    "name": {"type": "string", "description": "The skill's name, never a path. A new one is lower-case words joined by hyphens."},
    "description": {"type": "string", "description": "What the skill does. Retrieval matches on it. Needed to create."},
    "when_to_use": {"type": "string", "description": "When the skill applies."},
    "content": {"type": "string", "description": "The instructions in Markdown, without frontmatter. Replaces the body."},
    "scope": {"type": "string", "enum": ["user", "project"], "description": "Where to create the skill."},
    "model_invocable": {"type": "boolean", "description": "False hides the skill from the model."},
    "user_invocable": {"type": "boolean", "description": "False takes away the skill's slash command."},
    "confirm": {"type": "boolean", "description": "Must be true to delete. Ask the user first."}
  }
}`

func managerTool() *sdk.Tool {
	return &sdk.Tool{
		Name:        "skill_manager",
		Description: "List, inspect, create, update, delete and validate the skill files on this machine.",
		InputSchema: json.RawMessage(managerSchema),
	}
}

// manage decodes its own arguments, so that a mistake in them has a code like every other error.
func (c *connection) manage(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var req engine.ManageRequest
	decoder := json.NewDecoder(bytes.NewReader(call.Params.Arguments))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&req); err != nil && len(call.Params.Arguments) > 0 {
		return failure(engine.Errorf(engine.CodeInvalidArgument, "the arguments do not fit the tool's schema: %w", err)), nil
	}
	managed, err := c.host.Engine.Manage(ctx, req)
	if err != nil {
		return failure(err), nil
	}
	result := textResult(render.Managed(managed))
	result.StructuredContent = managed
	return result, nil
}
