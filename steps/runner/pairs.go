package runner

import (
	"context"
	"errors"
	"sync"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// idProbes finds out, once for each host in a pair, which id it registers. Only the registry can tell.
func (r *Runner) idProbes(ctx context.Context, cases []Case) map[*hostfile.Host]func() (string, error) {
	probes := map[*hostfile.Host]func() (string, error){}
	for _, c := range cases {
		if c.Peer == nil {
			continue
		}
		for _, host := range []*hostfile.Host{c.Host, c.Peer} {
			probes[host] = sync.OnceValues(func() (string, error) { return r.registeredID(ctx, host) })
		}
	}
	return probes
}

// registeredID is empty for a host that does not register, which the pair itself then shows.
func (r *Runner) registeredID(ctx context.Context, host *hostfile.Host) (id string, err error) {
	err = r.Catalog.Use(ctx, false, false, func(catalogs sandbox.Catalogs, _ string) error {
		return r.inSandbox(ctx, Case{}, catalogs, func(box *sandbox.Sandbox) error {
			actor, err := box.Add("host", host, host.ModeNear(driver.Auto))
			for _, skill := range fixture.Bystanders("a") {
				err = errors.Join(err, sandbox.WriteFile(skill.PathIn(actor.OwnDir), []byte(skill.Text())))
			}
			if err != nil {
				return err
			}
			_, _ = actor.Turn(ctx, fixture.Unrelated)
			if registry, err := contract.ParseRegistry([]byte(sandbox.ReadFile(box.Registry()))); err == nil && len(registry.Hosts) > 0 {
				id = registry.Hosts[0].ID
			}
			return nil
		})
	})
	return id, err
}

func (r *Runner) sameID(c Case) error {
	hostID, hostErr := r.ids[c.Host]()
	peerID, peerErr := r.ids[c.Peer]()
	if err := errors.Join(hostErr, peerErr); err != nil || hostID == "" || hostID != peerID {
		return err
	}
	return outcome.Blocked("let one of them register another id", "both hosts register the id %q, so each would replace the other's entry", hostID)
}
