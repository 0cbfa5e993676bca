//go:build unix

package bench

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// sandbox is a scratch home. No variable of the caller's reaches a program in it.
type sandbox struct {
	home        string
	skillsearch string
	// library is the host's own directory.
	library string
}

func newSandbox(skillsearch string) (*sandbox, error) {
	home, err := os.MkdirTemp("", "skillbench-")
	return &sandbox{home: home, skillsearch: skillsearch, library: filepath.Join(home, "library")}, err
}

func (s *sandbox) remove() { _ = os.RemoveAll(s.home) }

func (s *sandbox) cache() string { return filepath.Join(s.home, "cache") }

func (s *sandbox) env() []string {
	return []string{"HOME=" + s.home, "XDG_CACHE_HOME=" + s.cache(), "SKILLSEARCH_SKILLS_DIRS=" + s.library}
}

func (s *sandbox) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = s.home, s.env()
	return cmd
}

// run times one process from its start to its end. Its output must hold want,
// so that a program which fails fast is never taken for a fast one.
func (s *sandbox) run(ctx context.Context, input, want, program string, args ...string) (string, time.Duration, error) {
	var stdout, stderr bytes.Buffer
	cmd := s.command(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if err == nil && !strings.Contains(stdout.String(), want) {
		err = fmt.Errorf("its output lacks %q", want)
	}
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w\n%.500s%.500s", cmd, err, &stdout, &stderr)
	}
	return stdout.String(), elapsed, nil
}

const sessionID = "bench"

func hookInput(prompt string) string {
	input, _ := json.Marshal(map[string]string{"hook_event_name": "UserPromptSubmit", "session_id": sessionID, "prompt": prompt})
	return string(input)
}

// resident is a running skillsearch that answers a line with a line.
type resident struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
}

func (s *sandbox) start(ctx context.Context, args ...string) (*resident, error) {
	cmd := s.command(ctx, s.skillsearch, args...)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &resident{cmd, stdin, bufio.NewReaderSize(stdout, 1<<20)}, cmd.Start()
}

func (r *resident) send(line string) error {
	_, err := io.WriteString(r.stdin, line+"\n")
	return err
}

// ask times one exchange, whose answer must hold want.
func (r *resident) ask(line, want string) (time.Duration, error) {
	start := time.Now()
	if err := r.send(line); err != nil {
		return 0, err
	}
	answer, err := r.stdout.ReadString('\n')
	elapsed := time.Since(start)
	if err == nil && !strings.Contains(answer, want) {
		err = fmt.Errorf("the answer lacks %q: %.500s", want, answer)
	}
	if err != nil {
		return 0, fmt.Errorf("%s, asked %.200s: %w", r.cmd, line, err)
	}
	return elapsed, nil
}

func (r *resident) stop() error { return errors.Join(r.stdin.Close(), r.cmd.Wait()) }
