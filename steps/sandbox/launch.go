package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/outcome"
)

// Settings are what the user has told a host.
type Settings struct {
	WorkDir string
	// OwnDir may be relative to WorkDir. Empty leaves the host to its default.
	OwnDir    string
	ExtraDirs []string
	TopK      int
	Share     bool
	// ModeName, if set, is what the host is told in place of the mode that drives it.
	ModeName string
	APIKey   string
	// Variables override the environment. A nil value unsets one.
	Variables map[string]*string
	// Unprivileged makes file permissions bind the host, also under root.
	Unprivileged bool
}

// OwnPath is the host's own directory as an absolute path.
func (a *Actor) OwnPath() string { return a.inWorkDir(a.OwnDir) }

func (a *Actor) inWorkDir(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(a.WorkDir, path)
}

func (a *Actor) values() hostfile.Values {
	root := a.box.Root
	if override, ok := a.Variables[hostfile.VarHome]; ok {
		root = *cmp.Or(override, new(""))
	}
	return hostfile.Values{
		"HOME": hostfile.Text(a.box.Home), "HERE": hostfile.Text(a.Host.Here),
		"SKILLS_DIR": hostfile.Text(a.OwnDir), "EXTRA_DIRS": hostfile.List(a.ExtraDirs),
		"PROMPT": hostfile.Text(""), "MODEL_URL": hostfile.Text(""), "SESSION_ID": hostfile.Text(""),
		"ORIGIN": hostfile.Text(""), "CATALOG_ID": hostfile.Text(""),

		hostfile.VarHome:       hostfile.Text(root),
		hostfile.VarSkillsDirs: hostfile.List(slices.Concat([]string{a.OwnDir}, a.ExtraDirs)),
		hostfile.VarShare:      hostfile.Bool(a.Share),
		hostfile.VarMode:       hostfile.Text(cmp.Or(a.ModeName, string(a.Mode))),
		hostfile.VarTopK:       hostfile.Number(a.TopK),
		hostfile.VarHub:        hostfile.Text(cmp.Or(a.box.Catalogs.LiveHub, a.Catalog.Endpoint(catalogstub.Hub))),
		hostfile.VarHubKey:     hostfile.Text(a.hubKey()),
		hostfile.VarClawHub:    hostfile.Text(a.Catalog.Endpoint(catalogstub.ClawHub)),
		hostfile.VarSkillHubCN: hostfile.Text(a.Catalog.Endpoint(catalogstub.SkillHubCN)),
	}
}

func (a *Actor) hubKey() string {
	if a.box.Catalogs.LiveHub != "" {
		return a.box.Catalogs.LiveKey
	}
	return a.APIKey
}

// passedAlways are the caller's variables that every host gets.
var passedAlways = []string{"PATH", "USER", "LOGNAME"}

// passedLive let a host reach a live hub by the same way as the kit.
var passedLive = []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"}

func (a *Actor) environment(values hostfile.Values) []string {
	// A zone far from UTC shows a host that writes local time as UTC.
	env := map[string]string{"TMPDIR": a.box.temp(), "LANG": "C.UTF-8", "TZ": "Asia/Tokyo"}
	passed := slices.Concat(passedAlways, a.Host.PassEnv)
	if a.box.Catalogs.LiveHub != "" {
		passed = append(passed, passedLive...)
	}
	for _, name := range passed {
		if value, ok := os.LookupEnv(name); ok {
			env[name] = value
		}
	}
	for name, value := range a.Host.Env {
		env[name] = values.Expand(value)
	}
	env["HOME"], env["PWD"] = a.box.Home, a.WorkDir
	env["NO_PROXY"] = strings.TrimSuffix("127.0.0.1,localhost,"+env["NO_PROXY"], ",")
	for _, name := range hostfile.Variables {
		env[name] = values[name].String()
	}
	// Sharing is on by default, and that default is part of the contract.
	if a.Share || a.Host.Simulated {
		delete(env, hostfile.VarShare)
	}
	if a.Host.Simulated {
		delete(env, hostfile.VarMode)
		delete(env, hostfile.VarTopK)
		if a.ExtraDirs == nil {
			delete(env, hostfile.VarSkillsDirs)
		}
	}
	for name, value := range a.Variables {
		if delete(env, name); value != nil {
			env[name] = *value
		}
	}
	var list []string
	for _, name := range slices.Sorted(maps.Keys(env)) {
		list = append(list, name+"="+env[name])
	}
	return list
}

// launch prepares one start: set-up before the first, and the settings files before each.
func (a *Actor) launch(ctx context.Context, argv []string, extra hostfile.Values) (driver.Command, error) {
	values := a.values()
	maps.Copy(values, extra)
	command := driver.Command{Dir: a.WorkDir, Env: a.environment(values), Unprivileged: a.Unprivileged}
	if !a.started.Swap(true) {
		for _, setup := range a.Host.Setup {
			command.Argv = values.ExpandAll(setup)
			_, err := a.processes.Run(ctx, command, nil, a.Host.Timeout)
			if failure, ok := errors.AsType[*driver.HostError](err); ok {
				return command, outcome.Blocked("mend setup in the host file", "the setup command %q %s", strings.Join(setup, " "), failure.Message)
			} else if err != nil {
				return command, err
			}
		}
	}
	for _, file := range a.Host.Files {
		if err := a.writeSettings(file, values); err != nil {
			return command, fmt.Errorf("writing %s of the host file: %w", file.Path, err)
		}
	}
	command.Argv = values.ExpandAll(argv)
	return command, nil
}

func (a *Actor) writeSettings(file hostfile.File, values hostfile.Values) error {
	// A file in the root follows the root, also where the variable is blank.
	where := maps.Clone(values)
	where[hostfile.VarHome] = hostfile.Text(a.box.Root)
	path := filepath.Clean(a.inWorkDir(where.Expand(file.Path)))
	if !strings.HasPrefix(path, a.box.Dir+string(filepath.Separator)) {
		return errors.New("it lies outside the sandbox")
	}
	content, err := values.Render(file)
	if err != nil || ReadFile(path) == string(content) {
		return err
	}
	return WriteFile(path, content)
}
