//go:build unix

package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

const heading = "### Skill: "

func (s *session) nextPrompt() string {
	s.turns++
	return s.prompts[s.turns%len(s.prompts)]
}

func (s *session) process(ctx context.Context, input, want string, args ...string) (time.Duration, error) {
	_, elapsed, err := s.run(ctx, input, want, s.skillsearch, args...)
	return elapsed, err
}

func (s *session) measureTurns(ctx context.Context, t *table) error {
	host, err := s.start(ctx, "lines")
	if err != nil {
		return err
	}
	defer func() { _ = host.stop() }()
	floor := func() (time.Duration, error) {
		_, elapsed, err := s.run(ctx, "", strconv.Itoa(s.size)+"\n", s.options.floor, s.library)
		return elapsed, err
	}
	fresh := func() (time.Duration, error) { return s.process(ctx, hookInput(s.nextPrompt()), heading, "hook") }
	resident := func() (time.Duration, error) { return host.ask(hookInput(s.nextPrompt()), heading) }
	cold := func() (time.Duration, error) {
		if err := os.RemoveAll(s.cache()); err != nil {
			return 0, err
		}
		return fresh()
	}
	for i, row := range []struct {
		label, unit     string
		measured, basis probe
	}{
		{"In a fresh process", "floor", fresh, floor},
		{"In a resident Go host", "floor", s.embeddedTurn(ctx), floor},
		{"In a resident process, through pipes", "floor", resident, floor},
		{"The first after one skill changed", "turn", func() (time.Duration, error) { return s.changeAndAsk(ctx) }, fresh},
		{"The first with no cache", "floor", cold, floor},
	} {
		times, err := s.medians(row.measured, row.basis)
		if err != nil {
			return err
		}
		if i == 0 {
			t.add("The floor", milliseconds(times[1]))
		}
		t.add(row.label, fmt.Sprintf("%s (%.2f× %s)", milliseconds(times[0]), float64(times[0])/float64(times[1]), row.unit))
	}
	return s.measureMemory(ctx, t)
}

// changeAndAsk rewrites another skill each time, and times a turn that only the new text can answer.
func (s *session) changeAndAsk(ctx context.Context) (time.Duration, error) {
	s.turns++
	name, token := skillName(s.turns%s.size), fmt.Sprintf("revision%d", s.turns)
	path := filepath.Join(s.library, name, "SKILL.md")
	before, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	words := fmt.Sprintf("%s %sa %sb", token, token, token)
	if err := os.WriteFile(path, fmt.Appendf(nil, "---\nname: %s\ndescription: %s\n---\n%s", name, words, before), 0o644); err != nil {
		return 0, err
	}
	settle()
	elapsed, err := s.process(ctx, hookInput(words), heading+name, "hook")
	if err != nil {
		return 0, err
	}
	if err := os.WriteFile(path, before, 0o644); err != nil {
		return 0, err
	}
	settle()
	// The turn that takes the restored file back is no ordinary one either.
	_, err = s.process(ctx, hookInput(s.nextPrompt()), heading, "hook")
	return elapsed, err
}

func (s *session) measureMemory(ctx context.Context, t *table) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for i, label := range []string{"Peak memory with no cache", "Peak memory"} {
		peaks := make([]int, memorySamples)
		for n := range peaks {
			if i == 0 {
				if err := os.RemoveAll(s.cache()); err != nil {
					return err
				}
			}
			output, _, err := s.run(ctx, hookInput(s.nextPrompt()), heading, self, "peak", s.skillsearch, "hook")
			if err != nil {
				return err
			}
			_, peak, _ := strings.Cut(output, peakPrefix)
			if _, err := fmt.Sscan(peak, &peaks[n]); err != nil {
				return fmt.Errorf("no peak in %q: %w", peak, err)
			}
		}
		slices.Sort(peaks)
		t.add(label, fmt.Sprintf("%d MiB", peaks[len(peaks)/2]))
	}
	return nil
}

// memorySamples evens out the timing of the garbage collector.
const memorySamples = 5

const peakPrefix = "\npeak: "

// peakCommand runs a program and then prints its peak memory. Linux starts a
// child's count at its parent's size, so the parent has to be a new, small process.
func peakCommand() *cobra.Command {
	return &cobra.Command{
		Use: "peak PROGRAM [ARG]…", Hidden: true, Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			child := exec.CommandContext(cmd.Context(), args[0], args[1:]...)
			child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
			if err := child.Run(); err != nil {
				return err
			}
			kibibytes := child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
			if runtime.GOOS == "darwin" {
				kibibytes /= 1024
			}
			_, err := fmt.Printf("%s%d MiB\n", peakPrefix, (kibibytes+1023)/1024)
			return err
		},
	}
}
