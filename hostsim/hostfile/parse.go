package hostfile

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/hostsim/driver"
)

// Schema is the JSON Schema of a host file, for editors.
//
//go:embed host.schema.json
var Schema []byte

const maxFile = 1 << 20

// Load reads a host file, and names every mistake in it with its line.
func Load(path string) (*Host, error) {
	root, err := readDocument(expandTilde(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	here, err := realDir(filepath.Dir(expandTilde(path)))
	if err != nil {
		return nil, err
	}
	p := parser{reader{path: path}, &Host{
		Profiles: Profiles[:1], Modes: map[driver.Mode]Wiring{}, Commands: map[string][]string{}, Env: map[string]string{},
		Timeout: DefaultTimeout, Here: here, Flags: []string{"--host", path},
	}}
	p.document(root)
	p.host.Name = cmp.Or(strings.TrimSpace(p.host.Name), strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if len(p.mistakes) == 0 && len(p.host.Modes) == 0 {
		p.fail(root, "the host has no mode: add auto: {hook: [command, …]} or on_demand: {mcp: [command, …]}")
	}
	return p.host, errors.Join(p.mistakes...)
}

func readDocument(path string) (*yaml.Node, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if len(data) > maxFile {
		return nil, errors.New("larger than the limit of 1 MiB for a host file")
	}
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty: skillconform init writes one to start from")
	case err != nil:
		return nil, withLikelyCause(err, data)
	}
	if more := new(yaml.Node); decoder.Decode(more) == nil && !isEmpty(more.Content[0]) {
		return nil, fmt.Errorf("line %d: a second document: a host file holds one host", more.Line)
	}
	// A Node accepts repeated keys and alias cycles. A full decoding names both.
	var whole any
	return document.Content[0], document.Decode(&whole)
}

// slips are what people type and YAML rejects, in words that do not say why.
var slips = []struct{ pattern, cause string }{
	{`(?m)^ *\t`, "is indented with a tab, where YAML needs spaces"},
	{`\x{A0}`, "has a no-break space in place of a space"},
	{"(?m)^```", "is a Markdown fence, which is no part of the file"},
	{`(?m)^[^#\n]*[\[{,:] *\$\{`, "has a ${PLACEHOLDER} that needs quotes inside [ ] or { }"},
}

func withLikelyCause(err error, data []byte) error {
	for _, slip := range slips {
		if at := regexp.MustCompile(slip.pattern).FindIndex(data); at != nil {
			return fmt.Errorf("%w (line %d %s)", err, bytes.Count(data[:at[0]], []byte("\n"))+1, slip.cause)
		}
	}
	return err
}

type parser struct {
	reader
	host *Host
}

func (p *parser) document(root *yaml.Node) {
	host := p.host
	p.fields(root, "a host file", map[string]func(*yaml.Node){
		"name":      func(n *yaml.Node) { host.Name = p.text(n, "name", nil) },
		"version":   func(n *yaml.Node) { host.Version = p.text(n, "version", nil) },
		"profiles":  p.profiles,
		"auto":      func(n *yaml.Node) { p.mode(n, driver.Auto, driver.Hook) },
		"on_demand": func(n *yaml.Node) { p.mode(n, driver.OnDemand, driver.MCP) },
		"commands":  p.commands,
		"manager":   func(n *yaml.Node) { host.Manager = p.command(n, "manager", everywhere) },
		"guide":     p.guide,
		"setup":     p.setup,
		"timeout":   p.timeout,
		"logs":      func(n *yaml.Node) { host.Logs = p.list(n, "logs", everywhere) },
		"env":       p.env,
		"pass_env":  p.passEnv,
		"files":     p.files,
	})
}

// profiles always includes core, which is the minimum.
func (p *parser) profiles(node *yaml.Node) {
	claimed := []string{Profiles[0]}
	for _, item := range itemsOf(node) {
		name := p.text(item, "a profile", nil)
		if !slices.Contains(Profiles, name) {
			p.fail(item, "unknown profile %q: list some of [%s]", name, strings.Join(Profiles, ", "))
		}
		claimed = append(claimed, name)
	}
	p.host.Profiles = slices.DeleteFunc(slices.Clone(Profiles), func(name string) bool { return !slices.Contains(claimed, name) })
}

func (p *parser) mode(node *yaml.Node, mode driver.Mode, usual driver.Kind) {
	drivers := map[string]func(*yaml.Node){}
	for kind, placeholders := range map[driver.Kind][]string{usual: everywhere, driver.Lines: everywhere, driver.Agent: inAgents} {
		drivers[string(kind)] = func(n *yaml.Node) {
			if other, ok := p.host.Modes[mode]; ok {
				p.fail(n, "%s has both %s and %s: keep one", mode, other.Driver, kind)
			}
			p.host.Modes[mode] = Wiring{kind, p.command(n, string(kind), placeholders)}
		}
	}
	p.fields(node, string(mode), drivers)
}

func (p *parser) commands(node *yaml.Node) {
	commands := map[string]func(*yaml.Node){}
	for _, name := range []string{Installed, Uninstall, Update, Seed, Prompt} {
		commands[name] = func(n *yaml.Node) { p.host.Commands[name] = p.command(n, name, inCommands) }
	}
	p.fields(node, "commands", commands)
}

func (p *parser) command(node *yaml.Node, what string, placeholders []string) []string {
	if node = resolve(node); node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		p.fail(node, "%s must be a list of a program and its arguments, such as [node, hook.mjs]", what)
		return nil
	}
	argv, err := anchor(p.list(node, what, placeholders), p.host.Here)
	if err != nil {
		p.fail(node, "%s: %v", what, err)
	}
	return argv
}

func (p *parser) setup(node *yaml.Node) {
	for _, item := range itemsOf(node) {
		p.host.Setup = append(p.host.Setup, p.command(item, "each item of setup", everywhere))
	}
}

func (p *parser) guide(node *yaml.Node) {
	path := Values{"HERE": Text(p.host.Here)}.Expand(p.text(node, "guide", []string{"HERE"}))
	var err error
	if p.host.Guide, err = os.ReadFile(anchorPath(path, p.host.Here)); err != nil {
		p.fail(node, "guide: %v", err)
	}
}

func (p *parser) timeout(node *yaml.Node) {
	text := p.text(node, "timeout", nil)
	timeout, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if _, numberErr := strconv.ParseFloat(text, 64); numberErr == nil && err != nil {
		p.fail(node, "timeout %s has no unit: write %ss for seconds", text, text)
	} else if err != nil || timeout <= 0 {
		p.fail(node, "timeout %q is no duration above zero, such as 30s or 2m", text)
	}
	p.host.Timeout = timeout
}

func (p *parser) env(node *yaml.Node) {
	p.pairs(node, "env", func(key, value *yaml.Node) {
		p.host.Env[p.variable(key)] = p.text(value, key.Value, inAgents)
	})
}

func (p *parser) passEnv(node *yaml.Node) {
	for _, item := range itemsOf(node) {
		p.host.PassEnv = append(p.host.PassEnv, p.variable(item))
	}
}

// variable refuses those that keep a host inside its sandbox and away from public catalogues.
func (p *parser) variable(node *yaml.Node) string {
	name := p.text(node, "a variable's name", nil)
	if name == "HOME" || slices.Contains(Variables, name) {
		p.fail(node, "%s is set by the kit for each scenario: remove it", name)
	}
	return name
}

func (p *parser) files(node *yaml.Node) {
	p.pairs(node, "files", func(key, content *yaml.Node) {
		path := p.text(key, "a file's path", everywhere)
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			path = "${HOME}/" + rest
		}
		inside := strings.TrimPrefix(strings.TrimPrefix(path, "${HOME}/"), "${"+VarHome+"}/")
		if !filepath.IsLocal(inside) || strings.HasPrefix(inside, "${") {
			p.fail(key, "%s lies outside the sandbox: start it with ${HOME}/ or ${%s}/, or make it relative to the working directory", key.Value, VarHome)
		}
		p.checkPlaceholders(content, inAgents)
		p.host.Files = append(p.host.Files, File{path, content})
	})
}
