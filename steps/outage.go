package steps

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

// healthyTurns is how the host behaves while its catalogues work.
type healthyTurns struct {
	said string
	took time.Duration
}

func (w *world) outageSteps() []definition {
	return []definition{
		define(`the host has served {text} on healthy turns`, w.servesWhileHealthy),
		define(`the host serves {text} in two outages of the hub, and both times says what it does not say on a healthy turn`, w.reportsOutage, NeedsCatalog),
		define(`the host's stderr and log do not show the API key`, func() error {
			for line := range strings.Lines(w.said()) {
				if strings.Contains(line, w.host.APIKey) {
					return outcome.Fail("no API key", line, "the host wrote its API key to its stderr or log")
				}
			}
			return nil
		}),
	}
}

// servesWhileHealthy times the second turn, which no longer pays for a first start.
func (w *world) servesWhileHealthy(name string) error {
	for range 2 {
		began := time.Now()
		if err := w.serves(w.host, w.skill(name)); err != nil {
			return err
		}
		w.healthy = healthyTurns{said: w.said(), took: time.Since(began)}
	}
	return nil
}

var (
	token = regexp.MustCompile(`[\pL\pN]+`)
	// varying matches what differs between any two turns: times, counts, units and ids.
	varying = regexp.MustCompile(`\pN|^[a-fA-F]+$|^[a-zA-Zµ]{1,2}$`)
	// countOfTrouble is the one number that tells of an outage, as in errors=1.
	countOfTrouble = regexp.MustCompile(`(?i)(?:err|fail|unreach|unavail)[a-z_]*\W{1,3}[1-9]`)
)

// wordsBeyond lists those of text that usual does not have.
func wordsBeyond(text, usual string) []string {
	words := func(text string) []string {
		return append(slices.DeleteFunc(token.FindAllString(text, -1), varying.MatchString), countOfTrouble.FindAllString(text, -1)...)
	}
	known := words(usual)
	return slices.DeleteFunc(words(text), func(word string) bool { return slices.Contains(known, word) })
}

// saidSince returns what each stream has gained. One that was started anew counts whole.
func (w *world) saidSince(before []string) string {
	var gained string
	for _, stream := range w.host.Streams() {
		known := ""
		for _, earlier := range before {
			if len(earlier) > len(known) && strings.HasPrefix(stream, earlier) {
				known = earlier
			}
		}
		gained += stream[len(known):]
	}
	return gained
}

// reportsOutage judges no wording. A word must come in both outages, which
// a random id does not, and on no healthy turn, not even the one between
// them. The restart makes a host that warns once do so again.
func (w *world) reportsOutage(name string) error {
	first, err := w.outageTurn(w.skill(name), nil)
	if err != nil {
		return err
	}
	w.host.Restart()
	before := w.host.Streams()
	if err := w.serves(w.host, w.skill(name)); err != nil {
		return err
	}
	w.healthy.said += "\n" + w.saidSince(before)
	_, err = w.outageTurn(w.skill(name), first)
	return err
}

// outageTurn returns the unusual words of the turn. If expected is given, one of them must be among those.
func (w *world) outageTurn(skill *fixture.Skill, expected []string) (unusual []string, err error) {
	before := w.host.Streams()
	if err := w.setFault("the hub is unreachable"); err != nil {
		return nil, err
	}
	if err := w.serves(w.host, skill); err != nil {
		return nil, err
	}
	if err := w.faultWasMet("the host never asked the hub"); err != nil {
		return nil, err
	}
	if err := w.settle(func() error {
		said := w.saidSince(before)
		unusual = wordsBeyond(said, w.healthy.said)
		if slices.ContainsFunc(unusual, func(word string) bool { return expected == nil || slices.Contains(expected, word) }) {
			return nil
		}
		return outcome.Fail("a message about the hub, on such a turn only", orMissing(strings.TrimSpace(said)), "the host says no more about an outage than about a healthy turn")
	}); err != nil {
		return nil, err
	}
	return unusual, w.setFault("the fault is lifted")
}
