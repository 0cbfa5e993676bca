package doctor

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// explain is for a host that did not complete the turn.
func (p *patient) explain(failure *driver.HostError) Finding {
	fact := "it " + failure.Message
	perTurn := p.Driver() == driver.Hook || p.Driver() == driver.Agent
	switch failure.Trouble {
	case driver.Noise:
		return Finding{"it prints noise on stdout: " + fact, "Only the protocol belongs on stdout. Send banners and logs to stderr."}
	case driver.Buffered:
		return Finding{
			"it buffers its output: its answer came only when its input ended",
			"Answer each line as it arrives, and flush stdout after each answer (in Python, print(…, flush=True) or python3 -u).",
		}
	case driver.TimedOut:
		return explainWait(fact, failure, perTurn)
	case driver.Violation:
		return Finding{fact, "docs/host-file.md shows the messages that each driver expects."}
	}
	if shim := p.shim(failure.Stderr); shim != "" {
		return Finding{
			fact + ", and " + shim + " is a version manager's shim, which the sandbox's new HOME breaks",
			"Name the real interpreter, as pyenv which python3 or node -p process.execPath prints it. Or give the manager its own variable under env, such as PYENV_ROOT or ASDF_DATA_DIR.",
		}
	}
	return Finding{fact, "A host runs in an empty HOME, in another working directory, and with few variables. A host file's setup, env and pass_env give it what it needs."}
}

func explainWait(fact string, failure *driver.HostError, perTurn bool) Finding {
	switch answered := strings.TrimSpace(failure.Stdout) != ""; {
	case answered && perTurn:
		return Finding{"it printed its answer, but never exits", "End the process after the answer: close timers, sockets and threads. An agent waits for the exit."}
	case answered:
		return Finding{"it printed an answer with no newline after it", "End each message with a newline."}
	case perTurn:
		return Finding{"it never exits, and printed nothing: " + fact, "It may be waiting for something. If it is only slow, raise --timeout."}
	}
	return Finding{"it is silent: " + fact, "Answer each request with one line, and flush it. If it is only slow, raise --timeout."}
}

var (
	shimPath    = regexp.MustCompile(`/(shims|\.volta/bin|\.proto/bin)/`)
	shimMessage = regexp.MustCompile(`(?i)\b(pyenv|rbenv|nodenv|asdf|mise|volta|nvm|fnm|rustup)\b`)
)

// shim names the program, or its interpreter, if that is one. Trying the real HOME would tell for sure, but the kit never touches it.
func (p *patient) shim(stderr string) string {
	program := p.Host.Modes[p.Mode].Argv[0]
	candidates := []string{program}
	if first, _, _ := strings.Cut(sandbox.ReadFile(program), "\n"); strings.HasPrefix(first, "#!") {
		for word := range strings.FieldsSeq(first[len("#!"):]) {
			if found, err := exec.LookPath(word); err == nil {
				candidates = append(candidates, found)
			}
		}
	}
	// A shim that works also has its manager's name in the paths of a stack trace, so only other words count.
	complains := shimMessage.MatchString(regexp.MustCompile(`\S*/\S*`).ReplaceAllString(stderr, ""))
	aboutHome := strings.Contains(stderr, p.box.Home) || strings.Count(strings.TrimSpace(stderr), "\n") == 0
	for _, candidate := range candidates {
		if shimPath.MatchString(filepath.ToSlash(candidate)) && (complains || aboutHome) {
			return candidate
		}
	}
	if complains {
		return program
	}
	return ""
}
