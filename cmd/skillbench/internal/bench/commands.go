//go:build unix

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/library/install"
)

type timedCommand struct {
	label string
	take  probe
}

func (s *session) record(t *table, commands []timedCommand) error {
	for _, command := range commands {
		times, err := s.medians(command.take)
		if err != nil {
			return err
		}
		t.add(command.label, milliseconds(times[0]))
	}
	return nil
}

func (s *session) commandLine(ctx context.Context, label, want string, args ...string) timedCommand {
	return timedCommand{label, func() (time.Duration, error) { return s.process(ctx, "", want, args...) }}
}

func (s *session) measureCommands(ctx context.Context, t *table) error {
	last := skillName(s.size - 1)
	if err := s.record(t, []timedCommand{
		s.commandLine(ctx, "`search`", "skill-", "search", s.nextPrompt()),
		s.commandLine(ctx, "`load`", heading+last, "load", last),
		s.commandLine(ctx, "`show`", last, "show", last),
		s.commandLine(ctx, "`list --json`", last, "list", "--json"),
		s.commandLine(ctx, "`validate`", "", "validate"),
	}); err != nil {
		return err
	}
	if err := s.measureMCP(ctx, t); err != nil {
		return err
	}
	return s.measureInstalls(ctx, t)
}

func request(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
}

// connect starts an MCP server and greets it as a host does.
func (s *session) connect(ctx context.Context) (*resident, error) {
	server, err := s.start(ctx, "mcp", "--manage")
	if err != nil {
		return nil, err
	}
	_, err = server.ask(request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"skillbench","version":"1"}}`), "serverInfo")
	if err == nil {
		err = server.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	}
	if err == nil {
		_, err = server.ask(request("tools/list", "{}"), "skill_search")
	}
	if err != nil {
		_ = server.stop()
	}
	return server, err
}

func (s *session) measureMCP(ctx context.Context, t *table) error {
	server, err := s.connect(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = server.stop() }()
	call := func(tool, want string, arguments map[string]string) (time.Duration, error) {
		encoded, _ := json.Marshal(arguments)
		return server.ask(request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, encoded)), want)
	}
	return s.record(t, []timedCommand{
		{"MCP, from start to the list of tools", func() (time.Duration, error) {
			start := time.Now()
			another, err := s.connect(ctx)
			if err != nil {
				return 0, err
			}
			return time.Since(start), another.stop()
		}},
		{"MCP `skill_search`", func() (time.Duration, error) {
			return call("skill_search", heading, map[string]string{"query": s.nextPrompt()})
		}},
		{"MCP `skill_manager` `inspect`", func() (time.Duration, error) {
			return call("skill_manager", "SKILL.md", map[string]string{"action": "inspect", "name": skillName(0)})
		}},
		{"MCP `prompts/list`", func() (time.Duration, error) { return server.ask(request("prompts/list", "{}"), "skill-") }},
	})
}

// measureInstalls comes last, since it turns the whole library into installs.
func (s *session) measureInstalls(ctx context.Context, t *table) error {
	if err := s.installAll(); err != nil {
		return err
	}
	stub, err := catalogstub.Listen(catalogstub.Loopback, catalogstub.NewHandler())
	if err != nil {
		return err
	}
	defer stub.Close()
	hub := catalogstub.Client{BaseURL: stub.URL, Catalog: "bench"}
	settle()
	return s.record(t, []timedCommand{
		{"`hook`, when every skill is an install", func() (time.Duration, error) {
			return s.process(ctx, hookInput(s.nextPrompt()), heading, "hook")
		}},
		s.commandLine(ctx, "`installed --json`", "hub/"+skillName(s.size-1), "installed", "--json"),
		{"`install`, from a catalogue on loopback", func() (time.Duration, error) {
			s.turns++
			name := fmt.Sprintf("offer-%d", s.turns)
			if err := publish(ctx, hub, name); err != nil {
				return 0, err
			}
			return s.process(ctx, "", name, "install", "hub/"+name, "--hub-endpoint", hub.Endpoint(catalogstub.Hub))
		}},
	})
}

func (s *session) installAll() error {
	shared := filepath.Join(s.home, ".evermind-skillsearch", "skills")
	if err := os.MkdirAll(shared, 0o755); err != nil {
		return err
	}
	for n := range s.size {
		name := skillName(n)
		folder := filepath.Join(shared, install.FolderName(install.SourceHub, name))
		if err := os.Rename(filepath.Join(s.library, name), folder); err != nil {
			return err
		}
		marker := fmt.Appendf(nil, `{"version": 1, "source": "hub", "slug": %q, "skill_version": "v0"}`, name)
		if err := os.WriteFile(filepath.Join(folder, install.MarkerName), marker, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func publish(ctx context.Context, hub catalogstub.Client, name string) error {
	text := fmt.Sprintf("---\nname: %s\ndescription: A skill to install.\n---\nNothing to do.\n", name)
	bundle, err := catalogstub.Zip(name, []catalogstub.File{{Name: "SKILL.md", Data: []byte(text)}})
	if err != nil {
		return err
	}
	return hub.Publish(ctx, catalogstub.Skill{Source: catalogstub.Hub, ID: name, Slug: name, Name: name, SkillMD: text, Bundle: bundle})
}
