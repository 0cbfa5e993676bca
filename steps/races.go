package steps

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

const (
	// catalogAllowance is what R14 lets slow catalogues add to a turn.
	catalogAllowance = 8 * time.Second
	// raceWindow is how long other agents get to catch up with a held download. They may rightly be waiting for the host's lock.
	// It is long enough for them to start on a loaded machine, and within the 6 seconds that they give a catalogue.
	raceWindow = 4 * time.Second
)

var holdDownloads = catalogstub.Fault{Kind: catalogstub.Held, Route: catalogstub.Download}

func (w *world) raceSteps() []definition {
	return []definition{
		define(`the host and 15 other agents start at the same moment`, w.startTogether, NeedsClock),
		define(`the host is killed while it downloads {text}`, w.killedWhileDownloading, NeedsCatalog, NeedsClock),
		define(`no turn fails when three other agents install {text} too, and their downloads end (with|before) the host's`, w.installTogether, NeedsCatalog, NeedsClock),
		define(`the host serves {text} at most 8 seconds later than on a healthy turn`, w.servesInTime, NeedsCatalog, NeedsClock),
	}
}

// crowd adds agents, each with an id of its own.
func (w *world) crowd(size int) ([]*party, error) {
	var crowd []*party
	for i := range size {
		id := fmt.Sprint("agent-", i+1)
		actor, err := w.box.Add(id, w.Partner, driver.Auto)
		if err != nil {
			return nil, err
		}
		actor.Variables["SKILLSEARCH_HOST_ID"] = &id
		crowd = append(crowd, &party{Actor: actor})
	}
	return crowd, nil
}

// pending is a turn under way. Its context ends when the turn does.
type pending struct {
	context.Context
	// finish waits for the turn and reviews it.
	finish func() error
}

func (w *world) begin(p *party, prompt string) pending {
	ctx, ended := context.WithCancel(w.ctx)
	var (
		running sync.WaitGroup
		reply   driver.Reply
		err     error
	)
	running.Go(func() {
		defer ended()
		reply, err = p.Turn(w.ctx, prompt)
	})
	return pending{ctx, func() error {
		running.Wait()
		return w.review(p, prompt, reply, err)
	}}
}

// finishAll waits for every turn, and returns the first trouble.
func finishAll(turns []pending) (first error) {
	for _, turn := range turns {
		if err := turn.finish(); first == nil {
			first = err
		}
	}
	return first
}

func (w *world) startTogether() error {
	crowd, err := w.crowd(15)
	if err != nil {
		return err
	}
	var turns []pending
	for i, agent := range crowd {
		if i == len(crowd)/2 {
			turns = append(turns, w.begin(w.host, w.host.bystanders[0].Prompt))
		}
		turns = append(turns, w.begin(agent, fixture.Unrelated))
	}
	return finishAll(turns)
}

// beginHeld starts a turn of the host, and returns once the stub holds its download.
func (w *world) beginHeld(skill *fixture.Skill) (pending, error) {
	if err := w.host.Catalog.SetFault(w.ctx, holdDownloads); err != nil {
		return pending{}, err
	}
	turn := w.begin(w.host, skill.Prompt)
	if w.host.Catalog.AwaitFault(turn) == nil {
		return turn, nil
	}
	if err := turn.finish(); err != nil {
		return turn, err
	}
	// A host may download after its turn has ended.
	return turn, w.settle(func() error {
		err := w.faultWasMet("the host attempted no update")
		if _, unmet := errors.AsType[*outcome.Error](err); unmet && skill.Previous == nil {
			return outcome.Fail("a download", "none was asked for", "the host does not install %s", skill.Name)
		}
		return err
	})
}

func (w *world) killedWhileDownloading(name string) error {
	turn, err := w.beginHeld(w.skill(name))
	if err != nil {
		return err
	}
	w.host.Kill()
	_ = turn.finish() // it was killed
	w.host.Restart()
	return w.host.Catalog.SetFault(w.ctx, catalogstub.Fault{})
}

func (w *world) installTogether(name, when string) error {
	skill := w.skill(name)
	crowd, err := w.crowd(3)
	for _, agent := range crowd {
		if err = errors.Join(err, w.publish(agent, skill)); when == "with" {
			err = errors.Join(err, agent.Catalog.SetFault(w.ctx, holdDownloads))
		}
	}
	if err != nil {
		return err
	}
	held, err := w.beginHeld(skill)
	if err != nil {
		return err
	}
	turns := []pending{held}
	for _, agent := range crowd {
		turns = append(turns, w.begin(agent, skill.Prompt))
	}
	deadline := time.Now().Add(raceWindow)
	for i, agent := range crowd {
		// This ends when the agent's download is held, or its turn is over.
		window, cancel := context.WithDeadline(turns[i+1], deadline)
		_ = agent.Catalog.AwaitFault(window)
		cancel()
	}
	for _, p := range append(crowd, w.host) {
		err = errors.Join(err, p.Catalog.SetFault(w.ctx, catalogstub.Fault{}))
	}
	return errors.Join(err, finishAll(turns))
}

func (w *world) servesInTime(name string) (err error) {
	w.host.Timeout = w.healthy.took + catalogAllowance
	if w.idly(func() { err = w.serves(w.host, w.skill(name)) }); err != nil {
		return err
	}
	return w.faultWasMet("the host did not make the request that fails")
}
