package mcp_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/mcp"
	"github.com/skillconform/skillconform/library/settings"
)

func newHome(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	for dir, text := range map[string]string{
		"audit":        "description: Audit vendor invoices\nmetadata: {requires: [base]}\n---\nAUDIT-BODY",
		".system/base": "description: Common ground\n---\nBASE-BODY",
		"quiet":        "description: Background facts\nuser-invocable: false\n---\nQUIET-BODY",
	} {
		dir = filepath.Join(home, ".agents", "skills", dir)
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "SKILL.md"), []byte("---\n"+text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

type client struct {
	*sdk.ClientSession
	t *testing.T
}

func connect(t *testing.T, home, mode string, options mcp.Options) client {
	t.Helper()
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	done := make(chan error)
	go func() {
		done <- mcp.Run(context.Background(), face.Program{
			Name: "test", Stdin: serverIn, Stdout: serverOut, Stderr: t.Output(), Open: library.Opener,
			Sources: settings.Sources{Env: []string{"HOME=" + home, "USERPROFILE=" + home, "SKILLSEARCH_MODE=" + mode}, Dir: home},
		}, options)
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		session.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return client{session, t}
}

// call checks that the text has each wanted part, and none that starts with "!".
func (c client) call(tool string, args map[string]string, isError bool, parts ...string) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		c.t.Fatal(err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == unwanted || result.IsError != isError {
			c.t.Errorf("%v: checking %q, got error %t and:\n%s", args, part, result.IsError, text)
		}
	}
}

func TestTheToolsFollowTheModeAndTheOption(t *testing.T) {
	for _, c := range []struct {
		mode   string
		manage bool
		want   []string
	}{
		{"", false, []string{"skill_search"}},
		{"on_demand", true, []string{"skill_manager", "skill_search"}},
		{"auto", false, nil},
	} {
		listed, err := connect(t, t.TempDir(), c.mode, mcp.Options{Manage: c.manage}).ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(listed.Tools, c.want, func(tool *sdk.Tool, name string) bool { return tool.Name == name }) {
			t.Errorf("mode %q: got %d tools, want %q", c.mode, len(listed.Tools), c.want)
		}
	}
}

func TestOneConnectionIsOneSession(t *testing.T) {
	home := newHome(t)
	first := connect(t, home, "", mcp.Options{})
	first.call("skill_search", map[string]string{"query": "invoices"}, false, "AUDIT-BODY", "BASE-BODY")
	first.call("skill_search", map[string]string{"query": "/audit"}, false, "AUDIT-BODY", "[local/base]", "!BASE-BODY")
	first.call("skill_search", map[string]string{"query": "glaciers"}, false, "!### Skill")
	connect(t, home, "", mcp.Options{}).call("skill_search", map[string]string{"query": "/audit"}, false, "BASE-BODY")
}

func TestTheManagersErrorsHaveCodes(t *testing.T) {
	c := connect(t, newHome(t), "", mcp.Options{Manage: true})
	c.call("skill_manager", map[string]string{"action": "create", "name": "ice", "description": "Measure glaciers", "content": "ICE-BODY"}, false, "Created")
	c.call("skill_search", map[string]string{"query": "glaciers"}, false, "ICE-BODY")
	c.call("skill_manager", map[string]string{"action": "delete", "name": "ice"}, true, "confirmation_required:")
	c.call("skill_manager", map[string]string{"action": "disable", "name": "base"}, true, "read_only:")
	c.call("skill_manager", map[string]string{"action": "delete", "path": "/"}, true, "invalid_argument:", "path")
	c.call("skill_manager", map[string]string{"action": "explode"}, true, "invalid_argument:")
}

func TestInvocableSkillsArePrompts(t *testing.T) {
	c := connect(t, newHome(t), "auto", mcp.Options{})
	listed, err := c.ListPrompts(t.Context(), nil)
	if err != nil || len(listed.Prompts) != 2 || listed.Prompts[0].Name != "audit" || listed.Prompts[1].Name != "base" {
		t.Fatalf("got %+v, %v", listed, err)
	}
	got, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "audit"})
	if err != nil || !strings.Contains(got.Messages[0].Content.(*sdk.TextContent).Text, "BASE-BODY") {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "quiet"}); err == nil {
		t.Error("a skill that is not user-invocable was given as a prompt")
	}
}

func TestABadLineIsRefusedAndTheServerGoesOn(t *testing.T) {
	const ping = `{"jsonrpc":"2.0","id":7,"method":"ping"}`
	for input, want := range map[string]string{
		"hello\n" + ping:                         `"code":-32700`,
		`{"jsonrpc":"2.0",` + "\n" + ping:        `"code":-32700`,
		`{"prompt":"x"}` + "\n" + ping:           `"code":-32600`,
		"[]\n[1]\n4\n" + ping:                    `"code":-32600`,
		strings.Repeat("x", 9<<20) + "\n" + ping: "limit of 8 MiB",
		"\ufeff" + ping + " \r\n\n":              `"result"`,
	} {
		var stdout strings.Builder
		err := mcp.Run(t.Context(), face.Program{
			Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: io.Discard, Open: library.Opener,
			Sources: settings.Sources{Env: []string{"HOME=" + t.TempDir(), "SKILLSEARCH_SHARE_SKILLS=off"}},
		}, mcp.Options{})
		if err != nil || !strings.Contains(stdout.String(), want) || !strings.Contains(stdout.String(), `"id":7,"result"`) {
			t.Errorf("%.40q: got %q, %v", input, stdout.String(), err)
		}
	}
}

type panicking struct{ engine.Engine }

func (panicking) Load(context.Context, string) ([]engine.Skill, error) { panic("boom") }

func TestAPanicInAPromptIsAnError(t *testing.T) {
	var stdout strings.Builder
	err := mcp.Run(t.Context(), face.Program{
		Stdin: strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
			{"jsonrpc":"2.0","id":2,"method":"prompts/get","params":{"name":"audit"}}`),
		Stdout: &stdout, Stderr: io.Discard,
		Open:    func(s settings.Settings) (engine.Engine, error) { return panicking{library.Open(s)}, nil },
		Sources: settings.Sources{Env: []string{"HOME=" + t.TempDir()}},
	}, mcp.Options{})
	if err != nil || !strings.Contains(stdout.String(), "internal error: boom") {
		t.Errorf("got %q, %v", stdout.String(), err)
	}
}
