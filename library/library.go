// Package library is the reference implementation of the shared skills library. Open is all that a host needs.
package library

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/session"
	"github.com/skillconform/skillconform/library/registry"
	"github.com/skillconform/skillconform/library/scan"
	"github.com/skillconform/skillconform/library/settings"
)

// Library is one host's view of the skills on this machine. It is safe for concurrent use.
// Every call looks at the disk afresh, so a resident host keeps one for its whole life.
type Library struct {
	settings settings.Settings
	scanner  *scan.Scanner
	catalogs catalog.Set
	// registry and shared are nil where there is no root.
	registry *registry.Registry
	shared   *install.Store
	// downloads is where retrieval keeps skills: shared, or the private cache of a host that has not joined. It may be nil.
	downloads *install.Store
	// untold waits for a call of Warnings.
	untold struct {
		sync.Mutex
		warnings []string
	}
}

var errNoRoot = engine.Errorf(engine.CodeInvalidArgument, "there is no home directory to hold the shared root; set SKILLSEARCH_HOME")

// Open touches neither disk nor network, and so cannot fail. A catalogue that is set up wrongly is left off,
// and named in the warnings of Settings.
func Open(s settings.Settings) *Library {
	l := &Library{settings: s, scanner: scan.New(s.CacheDir)}
	var err error
	if l.catalogs, err = catalog.New(catalog.Config{
		HubEndpoint: s.HubEndpoint, HubAPIKey: s.HubAPIKey, ClawHubEndpoint: s.ClawHubEndpoint, SkillHubCNEndpoint: s.SkillHubCNEndpoint,
	}); err != nil {
		l.settings.Warnings = append([]string{err.Error()}, s.Warnings...)
	}
	if s.Root != "" {
		l.registry, l.shared = registry.New(s.Root), install.New(s.Root)
	}
	if s.Joined() {
		l.downloads = l.shared
	} else if s.CacheDir != "" {
		l.downloads = install.NewPrivate(s.CacheDir, s.HostID)
	}
	return l
}

// Opener is Open as an engine.Opener.
func Opener(s settings.Settings) (engine.Engine, error) { return Open(s), nil }

// Settings are those in force.
func (l *Library) Settings() settings.Settings { return l.settings }

// Warnings returns, once, the trouble that did not fail a call. Turn and Search return their own.
func (l *Library) Warnings() (warnings []string) {
	l.untold.Lock()
	defer l.untold.Unlock()
	warnings, l.untold.warnings = l.untold.warnings, nil
	return warnings
}

// warn keeps each warning once, so that they do not pile up in a host that never asks.
func (l *Library) warn(warnings []string) {
	l.untold.Lock()
	defer l.untold.Unlock()
	for _, warning := range warnings {
		if !slices.Contains(l.untold.warnings, warning) {
			l.untold.warnings = append(l.untold.warnings, warning)
		}
	}
}

// Register makes this host's registry entry right. Call it before every turn: once the entry is right it costs one read.
func (l *Library) Register(context.Context) error {
	own := l.settings.OwnDir()
	if !l.settings.Joined() || l.settings.ConfigUnreadable || own == "" {
		return nil
	}
	_, err := l.registry.Register(l.settings.HostID, own)
	return err
}

// Remember records the skills whose bodies really reached the model in a session.
func (l *Library) Remember(id string, sent []engine.Skill) error {
	if err := l.memory(id).Add(sent); err != nil {
		return fmt.Errorf("cannot remember what this session was sent, so dependencies may be sent again: %w", err)
	}
	return nil
}

func (l *Library) memory(id string) session.Memory {
	return session.Open(l.settings.CacheDir, l.settings.HostID, id)
}

// absolute resolves a path against the working directory, which an empty path stands for.
func (l *Library) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return cmp.Or(filepath.Join(l.settings.WorkDir, path), ".")
}
