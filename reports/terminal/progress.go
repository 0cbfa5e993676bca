package terminal

import (
	"fmt"
	"io"
	"sync"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

const (
	eraseLine = "\r\x1b[K"
	// announced is how many results other than PASS get a line of their own; the summary has them all.
	announced = 10
	// milestones is how many lines of counts a log gets.
	milestones = 10
)

// Progress shows results as they arrive. It is safe for concurrent use.
type Progress struct {
	screen Screen
	total  int

	mu    sync.Mutex
	tally reports.Tally
	done  bool
}

// NewProgress starts to show a run of total cases.
func NewProgress(screen Screen, total int) *Progress {
	p := &Progress{screen: screen, total: max(total, 1)}
	p.write(screen.render(text("Running "+plain.Count(total, "case"))) + "\n")
	return p
}

// Add counts a finished case.
func (p *Progress) Add(result reports.Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done {
		return
	}
	p.tally.Add(result.Verdict)
	finished := p.tally.Total()
	var out string
	if result.Verdict != reports.Pass && finished-p.tally[reports.Pass] <= announced {
		out = p.screen.render(text("  "), verdict(result.Verdict), text(" "+result.Key().String())) + "\n"
	}
	status := fmt.Sprintf("  %d/%d  %s", finished, p.total, p.tally)
	switch {
	case p.screen.Columns > 0:
		// A line that wraps cannot be erased.
		out = eraseLine + out + status[:min(len(status), p.screen.Columns-1)]
	case finished*milestones/p.total > (finished-1)*milestones/p.total:
		out += status + "\n"
	}
	p.write(out)
}

// Done clears the live line. Results that arrive later are not shown.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.screen.Columns > 0 && !p.done {
		p.write(eraseLine)
	}
	p.done = true
}

// write ignores errors: a closed pipe must not cost the run its report.
func (p *Progress) write(out string) {
	if out != "" {
		_, _ = io.WriteString(p.screen.Out, out)
	}
}
