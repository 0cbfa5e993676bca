package steps

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// world is the state of one scenario.
type world struct {
	Setup
	ctx   context.Context
	box   *sandbox.Sandbox
	began time.Time

	host, peer *party
	// project is the host's first working directory.
	project string

	skills map[string]*fixture.Skill
	rival  *fixture.Skill
	// seen holds the skills that some host has served, since only those can be shown to be served no longer.
	seen map[*fixture.Skill]bool
	// kept holds each skill's install as it was last found.
	kept map[*fixture.Skill]contract.Install
	// bystanders has the set of each host in the sandbox.
	bystanders [][]*fixture.Skill

	// last is the host's latest reply, and session all that it served since a session began.
	last    driver.Reply
	session string
	// queried is set once a model has searched more than once, or in its own words.
	queried bool

	// What one step leaves for a later one, by topic.
	registry   registryState
	healthy    healthyTurns
	manager    managerState
	work       userWork
	steady     sandbox.Tree
	earlierLog string
	guide      plantedGuide
	alike      []*fixture.Skill
}

// party is a host with the skills that fill its own directory.
type party struct {
	*sandbox.Actor
	bystanders []*fixture.Skill
	// id is read from the registry, once the host is found there.
	id string
}

func newWorld(ctx context.Context, box *sandbox.Sandbox, setup Setup, needs Needs) (w *world, err error) {
	w = &world{
		Setup: setup, ctx: ctx, box: box, began: time.Now(),
		skills: map[string]*fixture.Skill{}, seen: map[*fixture.Skill]bool{}, kept: map[*fixture.Skill]contract.Install{},
	}
	if w.host, err = w.join("host", setup.Host, "a"); err != nil {
		return nil, err
	}
	w.host.Model, w.project = setup.Model, w.host.WorkDir
	switch {
	case setup.Peer != nil:
		w.peer, err = w.join("peer", setup.Peer, "b")
	case needs.Has(needsPeer):
		w.peer, err = w.join("peer", setup.Partner, "b")
	}
	return w, err
}

func (w *world) join(role string, host *hostfile.Host, suffix string) (*party, error) {
	actor, err := w.box.Add(role, host, host.ModeNear(w.Mode))
	p := &party{Actor: actor, bystanders: fixture.Bystanders(suffix)}
	w.bystanders = append(w.bystanders, p.bystanders)
	for _, skill := range p.bystanders {
		err = errors.Join(err, w.put(skill, actor.OwnDir))
	}
	if w.live() {
		actor.TopK = liveTopK
	}
	return p, err
}

func (w *world) party(who string) *party {
	if who == "peer" {
		return w.peer
	}
	return w.host
}

// skill panics on a name that no fixture has. That is a mistake in a feature, which godog hands back as an error.
func (w *world) skill(name string) *fixture.Skill {
	if w.skills[name] == nil {
		skill, err := fixture.New(name)
		if err != nil {
			panic(err)
		}
		w.skills[name] = skill
	}
	return w.skills[name]
}

// attribute makes sure that a FAIL is the host's.
func (w *world) attribute(err error) error {
	if errors.Is(err, catalogstub.ErrSilent) {
		return outcome.Blocked("keep the catalogue running for the whole run", "%v", err)
	}
	verdict, ok := errors.AsType[*outcome.Error](err)
	switch {
	case !ok || verdict.Verdict != reports.Fail:
		return err
	case w.Peer == nil && !w.host.Started() && w.live():
		return outcome.Inconclusive("the kit's own peer got no skill from the live hub: %v", err)
	case w.Peer == nil && !w.host.Started():
		return fmt.Errorf("before the host was started: %s", verdict.Reason)
	case w.queried && verdict.Cause == nil:
		return outcome.Inconclusive("the model chose its own searches, and then %v", err)
	}
	return err
}

// write makes a change visible to a host that goes by whole seconds of modification time.
func (w *world) write(path, text string) error {
	before, statErr := os.Stat(path)
	if err := sandbox.WriteFile(path, []byte(text)); err != nil || errors.Is(statErr, fs.ErrNotExist) {
		return err
	} else if statErr != nil {
		return statErr
	}
	later := before.ModTime().Add(2 * time.Second)
	if later.Before(time.Now()) {
		return nil
	}
	return os.Chtimes(path, later, later)
}

func move(from, to string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.Rename(from, to))
}

// settleTime is what a host gets to finish in the background what its turn began. Only a failing check waits it out.
const settleTime = time.Second

// settle repeats a look at files, never a turn. Files offer no event to wait on.
func (w *world) settle(look func() error) error {
	err := look()
	if err != nil {
		w.idly(func() {
			for deadline := time.Now().Add(settleTime); err != nil && time.Now().Before(deadline) && w.ctx.Err() == nil; err = look() {
				time.Sleep(settleTime / 10)
			}
		})
	}
	return err
}

// idly runs a wait, and leaves the machine to other scenarios meanwhile.
func (w *world) idly(wait func()) {
	if w.Idle == nil {
		wait()
	} else {
		w.Idle(wait)
	}
}
