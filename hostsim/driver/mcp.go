package driver

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/hostsim/model"
)

// mcpVersion is one that starts with initialize, which every server knows.
const mcpVersion = "2025-06-18"

// MCPClient keeps one connection to a stdio MCP server.
type MCPClient struct {
	config  Config
	wire    *mcpWire
	session *mcp.ClientSession
}

// NewMCP returns a client that connects at its first call.
func NewMCP(config Config) *MCPClient { return &MCPClient{config: config} }

// ToolResult is the outcome of a call. Without Offered, nothing was called.
type ToolResult struct {
	Offered bool
	IsError bool
	Text    string
}

// Turn implements Driver.
func (c *MCPClient) Turn(ctx context.Context, turn Turn) (Reply, error) {
	arguments, err := json.Marshal(model.SearchArguments{Query: turn.Prompt})
	if err != nil {
		return Reply{}, err
	}
	result, err := c.Call(ctx, turn, model.SearchTool, arguments)
	if err != nil || !result.Offered {
		return Reply{}, err
	}
	return Reply{ToolOffered: true, ToolError: result.IsError, ToolResult: model.Unwrap(result.Text), Queries: []string{turn.Prompt}}, nil
}

// Call lists the tools, and calls the one whose name ends in tool.
func (c *MCPClient) Call(ctx context.Context, turn Turn, tool string, arguments json.RawMessage) (ToolResult, error) {
	ctx, cancel := withDeadline(ctx, turn.Timeout)
	defer cancel()
	if c.session == nil {
		if err := c.connect(ctx, turn); err != nil {
			return ToolResult{}, err
		}
	}
	name, err := c.find(ctx, tool)
	if err != nil || name == "" {
		return ToolResult{}, c.explain(ctx, "tools/list", err)
	}
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && c.wire.broken.Load() == nil {
		return ToolResult{Offered: true, IsError: true, Text: refusal.Message}, nil
	}
	if err != nil {
		return ToolResult{}, c.explain(ctx, "tools/call", err)
	}
	return ToolResult{Offered: true, IsError: result.IsError, Text: resultText(result)}, nil
}

func (c *MCPClient) connect(ctx context.Context, turn Turn) error {
	command, err := c.config.Launch(turn)
	if err != nil {
		return err
	}
	host, err := c.config.Processes.start(command)
	if err != nil {
		return err
	}
	c.wire = &mcpWire{host: host}
	client := mcp.NewClient(&mcp.Implementation{Name: "skillconform", Version: "1"}, nil)
	c.session, err = client.Connect(ctx, c.wire, &mcp.ClientSessionOptions{ProtocolVersion: mcpVersion})
	return c.explain(ctx, "initialize", err)
}

func (c *MCPClient) find(ctx context.Context, suffix string) (string, error) {
	capabilities := c.session.InitializeResult().Capabilities
	for tool, err := range c.session.Tools(ctx, nil) {
		// A server with no tools need not know the method.
		if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeMethodNotFound && (capabilities == nil || capabilities.Tools == nil) {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		if strings.HasSuffix(tool.Name, suffix) {
			return tool.Name, nil
		}
	}
	return "", nil
}

// explain prefers what the wire saw to the SDK's account of it.
func (c *MCPClient) explain(ctx context.Context, method string, err error) error {
	switch {
	case err == nil:
		return nil
	case c.wire.broken.Load() != nil:
		return c.wire.broken.Load()
	case ctx.Err() != nil:
		return c.wire.host.interrupted(ctx, "gave no answer to "+method)
	}
	return violation("failed %s: %v", method, err)
}

func resultText(result *mcp.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			parts = append(parts, content.Text)
		case *mcp.EmbeddedResource:
			if content.Resource != nil {
				parts = append(parts, content.Resource.Text)
			}
		}
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		structured, _ := json.Marshal(result.StructuredContent) // it was JSON a moment ago
		return string(structured)
	}
	return strings.Join(parts, "\n")
}

// mcpWire carries the SDK's messages over a process that the kit owns and records.
type mcpWire struct {
	host   *process
	broken atomic.Pointer[HostError]
	// open ends when the SDK closes the connection.
	open  context.Context
	close context.CancelFunc
}

func (w *mcpWire) Connect(context.Context) (mcp.Connection, error) {
	w.open, w.close = context.WithCancel(context.Background())
	return w, nil
}

func (w *mcpWire) Read(context.Context) (jsonrpc.Message, error) {
	line, err := w.host.nextLine(w.open)
	var message jsonrpc.Message
	if err == nil {
		if message, err = jsonrpc.DecodeMessage(line); err != nil {
			err = noise(string(line))
		}
	}
	if failure, ok := errors.AsType[*HostError](err); ok && w.open.Err() == nil {
		w.broken.Store(failure)
	}
	return message, err
}

func (w *mcpWire) Write(ctx context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err == nil {
		w.host.send(ctx, line)
	}
	return err
}

func (w *mcpWire) Close() error {
	w.close()
	return nil
}

func (w *mcpWire) SessionID() string { return "" }
