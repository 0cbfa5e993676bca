package story

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// call is one command of a story, addressed to one host.
type call struct {
	*testscript.TestScript
	ctx     context.Context
	host    *sandbox.Actor
	negated bool
	args    []string
}

// commands lists what a story adds to testscript. The first argument of each is a simulated host.
var commands = map[string]struct {
	usage     string
	arguments int
	negatable bool
	run       func(call) error
}{
	"fault":    {"HOST none|dropped|500|cut|nonsense: make its downloads fail", 1, false, fault},
	"manage":   {"HOST JSON: call skill_manager, which with ! must refuse", 1, true, manage},
	"mode":     {"HOST auto|on_demand: restart it in that mode", 1, false, mode},
	"publish":  {"HOST FILE VERSION: offer a SKILL.md on its hub as hub/acme_<name>", 2, false, publish},
	"restart":  {"HOST: end it, so that its next turn starts it in a new session", 0, false, restart},
	"run":      {"HOST ARG…: run its command line, which with ! must exit 1", 1, true, run},
	"turn":     {"HOST PROMPT: put what it serves on stdout, and what it shows the user on stderr", 1, false, turn},
	"withdraw": {"HOST NAME: take a skill off its hub", 1, false, withdraw},
}

// stage is the hosts of one story, each with its default directory.
type stage struct {
	ctx    context.Context
	box    *sandbox.Sandbox
	hosts  []*hostfile.Host
	actors map[string]*sandbox.Actor
	// trouble keeps the type of an error, which testscript would reduce to text.
	trouble error
}

func (s *stage) commands() map[string]func(*testscript.TestScript, bool, []string) {
	bound := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range commands {
		bound[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			var host *sandbox.Actor
			if len(args) <= command.arguments || negated && !command.negatable {
				s.trouble = fmt.Errorf("usage: %s %s", name, command.usage)
			} else if host, s.trouble = s.actor(args[0]); s.trouble == nil {
				s.trouble = command.run(call{ts, s.ctx, host, negated, args[1:]})
			}
			ts.Check(s.trouble)
		}
	}
	return bound
}

func (s *stage) actor(name string) (*sandbox.Actor, error) {
	if actor, ok := s.actors[name]; ok {
		return actor, nil
	}
	at := slices.IndexFunc(s.hosts, func(h *hostfile.Host) bool { return h.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("no simulated host is named %q", name)
	}
	actor, err := s.box.Add(name, s.hosts[at], driver.Auto)
	actor.OwnDir, actor.Session, s.actors[name] = "", uuid.NewString(), actor
	return actor, err
}

// show sets both streams, so that an assertion never sees those of an earlier command.
func (c call) show(stdout, stderr string) {
	_, _ = io.WriteString(c.Stdout(), stdout) // they are buffers
	_, _ = io.WriteString(c.Stderr(), stderr)
}

func turn(c call) error {
	before := len(c.host.Stderr())
	reply, err := c.host.Turn(c.ctx, c.args[0])
	c.show(c.host.Served(reply), reply.ToUser+c.host.Stderr()[before:])
	return err
}

func run(c call) error {
	output, status, err := c.host.Run(c.ctx, slices.Concat(c.host.Host.Program, c.args), nil)
	c.show(output.Stdout, output.Stderr)
	if want := map[bool]int{false: 0, true: 1}[c.negated]; err == nil && status != want {
		c.Fatalf("exit status %d, want %d", status, want)
	}
	return err
}

func manage(c call) error {
	result, err := c.host.Manage(c.ctx, json.RawMessage(c.args[0]))
	c.show(result.Text, "")
	if err == nil && result.IsError != c.negated {
		c.Fatalf("the result is an error: %t, want %t", result.IsError, c.negated)
	}
	return err
}

func restart(c call) error {
	c.host.Restart()
	c.host.Session = uuid.NewString()
	return nil
}

func mode(c call) error {
	if c.host.Mode = driver.Mode(c.args[0]); !slices.Contains(driver.Modes, c.host.Mode) {
		return fmt.Errorf("%q is no mode", c.args[0])
	}
	return restart(c)
}

// catalogID is the same in every catalogue, as it is when all hosts ask one hub.
func catalogID(name string) string { return uuid.NewSHA1(uuid.NameSpaceURL, []byte(name)).String() }

func publish(c call) error {
	text := c.ReadFile(c.args[0])
	file, err := contract.ParseSkill([]byte(text))
	if err != nil {
		return fmt.Errorf("%s: %w", c.args[0], err)
	}
	name := file.Value("name")
	bundle, err := catalogstub.Zip(name, []catalogstub.File{{Name: contract.SkillFile, Data: []byte(text)}})
	if err != nil {
		return err
	}
	return c.host.Catalog.Publish(c.ctx, catalogstub.Skill{
		Source: catalogstub.Hub, ID: catalogID(name), SkillID: "acme/" + name, Version: c.args[1],
		Name: name, Description: file.Value("description"), SkillMD: text, Bundle: bundle,
	})
}

func withdraw(c call) error {
	return c.host.Catalog.Withdraw(c.ctx, catalogstub.Hub, catalogID(c.args[0]))
}

func fault(c call) error {
	kind := catalogstub.FaultKind(strings.TrimPrefix(c.args[0], "none"))
	return c.host.Catalog.SetFault(c.ctx, catalogstub.Fault{Kind: kind, Route: catalogstub.Download})
}
