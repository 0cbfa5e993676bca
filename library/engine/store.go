package engine

// Install is the marker of a kept skill, and where it lies.
type Install struct {
	Version      int    `json:"version"`
	Origin       string `json:"origin"`
	Source       string `json:"source"`
	Slug         string `json:"slug"`
	SkillVersion string `json:"skill_version"`
	SHA256       string `json:"sha256"`
	InstalledAt  string `json:"installed_at"`
	// Dir is the install folder.
	Dir string `json:"dir"`
}

// Outcome is what became of an install.
type Outcome string

// The outcomes. After OutcomeSkipped and OutcomeFailed the old version is still in place.
const (
	OutcomeInstalled Outcome = "installed"
	OutcomeUpdated   Outcome = "updated"
	OutcomeUnchanged Outcome = "unchanged"
	OutcomeRemoved   Outcome = "removed"
	OutcomeSkipped   Outcome = "skipped"
	OutcomeFailed    Outcome = "failed"
)

// Change reports an install, update, uninstall or seed.
type Change struct {
	Origin  string  `json:"origin"`
	Outcome Outcome `json:"outcome"`
	Version string  `json:"skill_version,omitempty"`
	Dir     string  `json:"dir,omitempty"`
	// Trash is where the former folder went, if it may hold the user's work.
	Trash  string `json:"trash,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Host is a registry entry.
type Host struct {
	ID      string `json:"id"`
	Dir     string `json:"dir"`
	Enabled bool   `json:"enabled"`
	// Note says what is odd about the entry, if anything.
	Note string `json:"note,omitempty"`
}

// HostAction is a change to a registry entry.
type HostAction string

// The changes to a registry entry.
const (
	HostEnable  HostAction = "enable"
	HostDisable HostAction = "disable"
	HostRemove  HostAction = "remove"
)
