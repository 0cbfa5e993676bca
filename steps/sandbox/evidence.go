package sandbox

import (
	"context"
	"fmt"
	"strings"

	"github.com/skillconform/skillconform/reports"
)

// What a report keeps of one message, and of one piece of evidence.
const (
	maxNote     = 4 << 10
	maxEvidence = 32 << 10
)

// capped is a log that stops growing far above what a report keeps of it.
type capped struct{ strings.Builder }

func (c *capped) add(text string) {
	if c.Len() < 32*maxEvidence {
		c.WriteString(text)
	}
}

// Clip keeps the start and the end of a long text. It cuts between words,
// so that no half of a secret is left where redaction would miss it.
func Clip(text string, limit int) string {
	if len(text) > limit {
		head, tail := text[:limit/2], text[len(text)-limit/2:]
		head = head[:strings.LastIndexAny(head, " \n")+1]
		if at := strings.IndexAny(tail, " \n"); at >= 0 {
			tail = tail[at:]
		} else {
			tail = ""
		}
		text = fmt.Sprintf("%s[… %d bytes left out …]%s", head, len(text)-len(head)-len(tail), tail)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Note adds to the transcript.
func (s *Sandbox) Note(label, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.transcript.add(label + ": " + Clip(strings.TrimRight(text, "\n"), maxNote) + "\n")
}

// watchRoot records what changes under the root until the returned function is called.
func (s *Sandbox) watchRoot(cause string) func() {
	before := Snapshot(s.Root)
	return func() {
		changes := Snapshot(s.Root).Changes(before)
		s.mu.Lock()
		defer s.mu.Unlock()
		if len(changes) > 0 {
			s.changes.add(cause + ":\n  " + Clip(strings.Join(changes, "\n  "), maxNote) + "\n")
		}
	}
}

// Evidence gathers what explains a result. Call it before Close.
func (s *Sandbox) Evidence(ctx context.Context, redact Redactor) []reports.Evidence {
	var evidence []reports.Evidence
	add := func(name, text string) {
		if strings.TrimSpace(text) != "" {
			evidence = append(evidence, reports.Evidence{Name: name, Text: Clip(redact.Apply(text), maxEvidence)})
		}
	}
	s.mu.Lock()
	add("transcript", s.transcript.String())
	add("changes under the root", s.changes.String())
	s.mu.Unlock()
	add("registry.json", ReadFile(s.Registry()))
	for _, actor := range s.actors {
		if !actor.Started() {
			continue
		}
		add(actor.Role+" stderr", actor.Stderr())
		add(actor.Role+" logs", strings.Join(actor.Streams()[1:], "\n"))
		add(actor.Role+" catalogue requests", actor.requestLog(ctx))
	}
	return evidence
}

func (a *Actor) requestLog(ctx context.Context) string {
	requests, err := a.Catalog.Requests(ctx)
	if err != nil {
		return err.Error()
	}
	var log strings.Builder
	for _, request := range requests {
		fmt.Fprintf(&log, "%s %s", request.Source, request.Target)
		if request.Fault != "" {
			fmt.Fprintf(&log, " (fault: %s)", request.Fault)
		}
		log.WriteString("\n")
	}
	return log.String()
}
