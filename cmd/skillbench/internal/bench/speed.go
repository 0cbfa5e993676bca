//go:build unix

package bench

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A figure stops taking samples after sampleBudget, once it has minSamples.
const (
	sampleBudget = 3 * time.Second
	minSamples   = 3
)

// session is the measurements on one library.
type session struct {
	*sandbox
	options options
	size    int
	prompts []string
	turns   int
}

// A probe takes one sample.
type probe func() (time.Duration, error)

// medians samples the probes in turn, so that a busy machine slows all alike.
// The first round only warms up.
func (s *session) medians(probes ...probe) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(probes))
	for round, start := 0, time.Now(); round <= s.options.runs && (round <= minSamples || time.Since(start) < sampleBudget); round++ {
		for i, take := range probes {
			elapsed, err := take()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				samples[i] = append(samples[i], elapsed)
			}
		}
	}
	medians := make([]time.Duration, len(probes))
	for i, all := range samples {
		slices.Sort(all)
		medians[i] = all[len(all)/2]
	}
	return medians, nil
}

func milliseconds(d time.Duration) string {
	ms, decimals := float64(d)/float64(time.Millisecond), 0
	if ms < 1 {
		decimals = 2
	} else if ms < 100 {
		decimals = 1
	}
	return strconv.FormatFloat(ms, 'f', decimals, 64) + " ms"
}

// table is filled column by column.
type table struct {
	labels []string
	cells  map[string][]string
}

func (t *table) add(label, cell string) {
	if t.cells == nil {
		t.cells = map[string][]string{}
	}
	if t.cells[label] == nil {
		t.labels = append(t.labels, label)
	}
	t.cells[label] = append(t.cells[label], cell)
}

func (t *table) write(out io.Writer, title string, columns []string) {
	fmt.Fprintf(out, "| %s | %s |\n|---|%s\n", title, strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	for _, label := range t.labels {
		fmt.Fprintf(out, "| %s | %s |\n", label, strings.Join(t.cells[label], " | "))
	}
}

func measureSpeed(ctx context.Context, o options, out, progress io.Writer) error {
	text, kind := generated(), "Generated"
	if o.library != "" {
		var err error
		if text, err = copied(o.library); err != nil {
			return err
		}
		kind = "Real"
	}
	var turns, commands table
	var columns []string
	for _, size := range o.sizes {
		fmt.Fprintf(progress, "measuring %d skills\n", size)
		if err := measureSize(ctx, o, size, text, &turns, &commands); err != nil {
			return err
		}
		columns = append(columns, fmt.Sprintf("%d skills", size))
	}
	fmt.Fprintf(out, "%s skills; %s/%s, %d processors, %s. Medians of wall time.\n\n", kind, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	turns.write(out, "Turn", columns)
	if !o.turnsOnly {
		fmt.Fprintln(out)
		commands.write(out, "Command", columns)
	}
	return nil
}

func measureSize(ctx context.Context, o options, size int, text source, turns, commands *table) error {
	box, err := newSandbox(o.skillsearch)
	if err != nil {
		return err
	}
	defer box.remove()
	s := &session{sandbox: box, options: o, size: size}
	if s.prompts, err = writeLibrary(box.library, size, text); err != nil {
		return err
	}
	settle()
	if err := s.measureTurns(ctx, turns); err != nil || o.turnsOnly {
		return err
	}
	return s.measureCommands(ctx, commands)
}

// settle lets new files grow old enough to be cached, as a user's are between
// two prompts. Nothing signals that: it is a matter of the clock.
func settle() { time.Sleep(60 * time.Millisecond) }
