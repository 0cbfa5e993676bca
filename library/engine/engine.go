// Package engine is the seam between the library and its faces: one interface and the plain values that cross it.
package engine

import (
	"context"

	"github.com/skillconform/skillconform/library/settings"
)

// Opener makes an engine. A program may wrap one to change the settings going in or the engine coming out.
type Opener func(settings.Settings) (Engine, error)

// Engine is all that a face may ask of the library. No method calls another through this interface,
// so a decorator sees exactly the calls that a face makes.
type Engine interface {
	// Settings are those in force. The faces take the mode and the warnings about settings from here.
	Settings() settings.Settings
	// Warnings returns, once, the trouble that did not fail a call: a path moved to the trash, or a registry that cannot
	// be read. Turn and Search return their own.
	Warnings() []string

	// Register makes this host's registry entry right. The faces call it before every turn.
	Register(ctx context.Context) error
	// Turn answers one prompt or tool query.
	Turn(ctx context.Context, req TurnRequest) (Turn, error)
	// Remember records the skills whose bodies a face really sent in a session.
	Remember(session string, sent []Skill) error

	// Search ranks the skills on disk and in the catalogues, best first, and installs nothing.
	Search(ctx context.Context, query string, limit int) ([]Entry, []string, error)
	// Load returns a skill after all that it requires.
	Load(ctx context.Context, name string) ([]Skill, error)
	// Listing returns every skill file in rank order, the shadowed and the hidden included.
	Listing(ctx context.Context) ([]Entry, error)
	// Manage lists, inspects, edits or validates skill files.
	Manage(ctx context.Context, req ManageRequest) (ManageResult, error)

	// Installed lists the skills that came from a catalogue or a seed.
	Installed(ctx context.Context) ([]Install, error)
	// Install fetches SOURCE/ID, also if it was uninstalled before.
	Install(ctx context.Context, ref string) (Change, error)
	// Update refreshes one origin, or every install when origin is empty. The changes are valid beside an error.
	Update(ctx context.Context, origin string, force bool) ([]Change, error)
	// Uninstall removes an install and records that.
	Uninstall(ctx context.Context, origin string) (Change, error)
	// Seed plants a SKILL.md, or the packaged guide when file is nil.
	Seed(ctx context.Context, file []byte) (Change, error)

	// Hosts lists the registry.
	Hosts(ctx context.Context) ([]Host, error)
	// ChangeHost enables, disables or removes a registry entry.
	ChangeHost(ctx context.Context, action HostAction, id string) error
	// Doctor says what is wrong with the root, and with fix mends what is safe to mend.
	Doctor(ctx context.Context, fix bool) ([]Problem, error)
}
