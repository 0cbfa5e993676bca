// Package settings resolves a host's settings from flags, the environment and its configuration, in that order.
package settings

import "path/filepath"

// Mode is the channel through which skills reach the model.
type Mode string

// The modes. With ModeUnset both channels work: whoever wired one wants it.
const (
	ModeUnset    Mode = ""
	ModeAuto     Mode = "auto"
	ModeOnDemand Mode = "on_demand"
)

// The scopes in which the manager creates a skill.
const (
	ScopeUser    = "user"
	ScopeProject = "project"
)

// The defaults.
const (
	DefaultHostID = "skillsearch"
	DefaultTopK   = 2
)

// Settings are resolved: every path is absolute, or empty where there is no home directory to derive it from.
type Settings struct {
	HostID string
	// Root is the directory that all hosts share.
	Root string
	// SkillsDirs are the host's directories, its own first. Nil leaves the host with XDGSkills as its own.
	// An empty list is a host that neither registers nor joins.
	SkillsDirs []string
	// ExplicitDirs outrank every other directory.
	ExplicitDirs []string
	ShareSkills  bool
	Mode         Mode
	TopK         int
	DefaultScope string

	HubEndpoint        string
	HubAPIKey          string
	ClawHubEndpoint    string
	SkillHubCNEndpoint string

	// WorkDir is the working directory of the process.
	WorkDir string
	// DSHSkills, XDGSkills and AgentsSkills are the user-level directories, in order of precedence.
	DSHSkills, XDGSkills, AgentsSkills string
	// CacheDir holds what may be deleted at any time.
	CacheDir string

	// ConfigUnreadable keeps the host from registering, since config.json may say that sharing is off.
	ConfigUnreadable bool
	// Warnings name the values that were ignored, and why.
	Warnings []string
}

// OwnDir is the directory that the host registers, or empty if it has none.
func (s Settings) OwnDir() string {
	switch {
	case s.SkillsDirs == nil:
		return s.XDGSkills
	case len(s.SkillsDirs) == 0:
		return ""
	}
	return s.SkillsDirs[0]
}

// Joined reports whether the host reads the shared root and appears in its registry.
func (s Settings) Joined() bool {
	return s.ShareSkills && s.Root != "" && (s.SkillsDirs == nil || len(s.SkillsDirs) > 0)
}

// ConfigFile is read when a program brings no configuration of its own.
func (s Settings) ConfigFile() string { return under(s.Root, "config.json") }

// under joins a path below dir, unless there is no dir: a relative result would point into the project.
func under(dir string, elem ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(elem...))
}
