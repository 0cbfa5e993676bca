package library

import (
	"context"
	"fmt"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/registry"
)

// Hosts lists the registry.
func (l *Library) Hosts(context.Context) ([]engine.Host, error) {
	if l.registry == nil {
		return nil, errNoRoot
	}
	listed, err := l.registry.Read()
	hosts := make([]engine.Host, len(listed.Entries))
	for i, entry := range listed.Entries {
		hosts[i] = engine.Host{ID: entry.ID, Dir: entry.Dir, Enabled: entry.Enabled}
		if l.stillShares(entry) {
			hosts[i].Note = stillSharing + "; " + stopSharing(entry)
		}
	}
	return hosts, err
}

const stillSharing = "sharing is off for this host, but this older entry still shares its skills"

func (l *Library) stillShares(entry registry.Entry) bool {
	return entry.ID == l.settings.HostID && entry.Enabled && !l.settings.Joined()
}

func stopSharing(entry registry.Entry) string {
	return fmt.Sprintf("`skillsearch hosts disable %s` hides them", entry.ID)
}

// ChangeHost enables, disables or removes a registry entry.
func (l *Library) ChangeHost(_ context.Context, action engine.HostAction, id string) error {
	if l.registry == nil {
		return errNoRoot
	}
	switch action {
	case engine.HostEnable, engine.HostDisable:
		return coded(l.registry.SetEnabled(id, action == engine.HostEnable))
	case engine.HostRemove:
		return coded(l.registry.Remove(id))
	}
	return engine.Errorf(engine.CodeInvalidArgument, "%q is no change to a host; use enable, disable or remove", action)
}
