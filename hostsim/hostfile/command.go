package hostfile

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/skillconform/skillconform/hostsim/driver"
)

// FromFlags makes the smallest host: a hook, an MCP server or both. Either may be empty.
func FromFlags(hook, mcp string) (*Host, error) {
	here, err := realDir(".")
	if err != nil {
		return nil, err
	}
	host := &Host{Profiles: Profiles[:1], Modes: map[driver.Mode]Wiring{}, Timeout: DefaultTimeout, Here: here}
	for _, flag := range []struct {
		mode driver.Mode
		kind driver.Kind
		line string
	}{{driver.Auto, driver.Hook, hook}, {driver.OnDemand, driver.MCP, mcp}} {
		if flag.line == "" {
			continue
		}
		typed, err := splitLine(flag.line)
		var argv []string
		if err == nil {
			argv, err = anchor(typed, here)
		}
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", flag.kind, err)
		}
		if host.Name == "" {
			host.Name = nameOf(typed)
		}
		host.Modes[flag.mode] = Wiring{flag.kind, argv}
		host.Flags = append(host.Flags, "--"+string(flag.kind), flag.line)
	}
	return host, nil
}

func splitLine(line string) ([]string, error) {
	argv, err := shellquote.Split(line)
	if err != nil {
		return nil, err
	}
	if len(argv) == 0 {
		return nil, errors.New("the command is empty")
	}
	for _, word := range argv {
		if slices.Contains([]string{"|", "||", "&&", ";", ">", ">>", "<", "2>&1"}, word) {
			return nil, fmt.Errorf("%q needs a shell, and commands run without one: write sh -c '…'", word)
		}
	}
	return argv, nil
}

// nameOf prefers a script to its interpreter.
func nameOf(argv []string) string {
	for _, argument := range argv[1:] {
		if filepath.Ext(argument) != "" && !strings.ContainsAny(argument, " =") {
			return filepath.Base(argument)
		}
	}
	return filepath.Base(argv[0])
}

// anchor makes a command independent of the working directory, which differs
// in each scenario. Links stay as they are, since a virtual environment is
// found through its interpreter's path.
func anchor(argv []string, here string) ([]string, error) {
	values := Values{"HERE": Text(here)}
	anchored := slices.Clone(argv)
	for i, argument := range argv {
		if option, value, ok := strings.Cut(argument, "="); ok && strings.HasPrefix(option, "-") {
			anchored[i] = option + "=" + anchorPath(value, here)
		} else {
			anchored[i] = anchorPath(argument, here)
		}
	}
	program := anchored[0]
	if !strings.Contains(argv[0], "/") {
		program = argv[0]
	}
	if program = values.Expand(program); placeholder.MatchString(program) {
		return anchored, nil // setup may yet create it
	}
	found, err := findProgram(program)
	if err != nil {
		if _, statErr := os.Stat(filepath.Join(here, argv[0])); statErr == nil && !strings.Contains(argv[0], "/") {
			return nil, fmt.Errorf("%q is not on the PATH: for the file here, write ./%s", argv[0], argv[0])
		}
		return nil, fmt.Errorf("cannot run %q: %w", argv[0], errors.Unwrap(err))
	}
	anchored[0], err = filepath.Abs(found)
	return anchored, err
}

// findProgram also looks beside the kit, where an unpacked archive has skillsearch.
func findProgram(program string) (string, error) {
	found, err := exec.LookPath(program)
	if self, selfErr := os.Executable(); errors.Is(err, exec.ErrNotFound) && selfErr == nil {
		if beside, besideErr := exec.LookPath(filepath.Join(filepath.Dir(self), program)); besideErr == nil {
			return beside, nil
		}
	}
	return found, err
}

// anchorPath leaves a bare word alone: in "agent hook", hook is a subcommand even beside a folder of that name.
func anchorPath(argument, here string) string {
	argument = expandTilde(argument)
	if filepath.IsAbs(argument) || !strings.ContainsAny(argument, "/.") {
		return argument
	}
	path := filepath.Join(here, argument)
	if _, err := os.Stat(path); err != nil {
		return argument
	}
	return path
}

func expandTilde(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

func realDir(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
