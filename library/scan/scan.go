// Package scan finds the skills in ranked directories and answers questions
// about them.
//
// Every Scan checks every directory and skill file against a cache, so a change
// is seen on the next turn and an unchanged file is never read twice. Scanning
// runs nothing, fetches nothing and writes nothing but its cache.
package scan

import "github.com/skillconform/skillconform/library/skill"

// The limits of the scan of one root.
const (
	// MaxDepth is how many folders below a root a skill may lie.
	MaxDepth   = 6
	MaxFolders = 250_000
)

// Skills in a .system folder have this rank and level, whatever their root's.
const (
	SystemRank  = 600
	SystemLevel = "system"
)

// Root is a directory of skills.
type Root struct {
	// Rank decides between skills of one name: the lowest wins, then the root given first.
	Rank  int
	Level string
	Dir   string
	// Project, if set, is a directory that links may not leave. The limit falls
	// away if the same directory is also given as a root without it.
	Project string
}

// RootState is what became of a Root.
type RootState struct {
	Root
	Exists bool
	// Problem is why a directory that exists was not read.
	Problem string
	// SameAs is the Dir of a better root that leads to the same directory.
	SameAs string
	// Files counts the loadable skill files, shadowed ones too.
	Files int
}

// Place says where a skill is.
type Place struct {
	Path  string `json:"path"`
	Level string `json:"level"`
}

// Entry is a skill file that loads. For its body, give Path to skill.LoadBody.
type Entry struct {
	Name        string
	Description string
	WhenToUse   string
	// Path is the absolute path of the file as it was found, links unresolved, and Dir that of its folder.
	Path, Dir string
	// Flat is set for <name>.md, and for a SKILL.md directly in a root: Dir is not the skill's own.
	Flat bool
	// Root is the Dir of the root that holds the file.
	Root  string
	Rank  int
	Level string
	// Origin is set where a marker goes with the skill. InstallDir is then the
	// folder that holds all of the install: Dir, or its parent if wrapped.
	Origin, InstallDir string
	Track              skill.Track
	Requires           []string
	ModelInvocable     bool
	UserInvocable      bool
	// ShadowedBy is the copy that is used instead of this one, or nil.
	ShadowedBy *Place
}

// Hit is a skill that matches a query.
type Hit struct {
	Entry
	Score float64
}

// Kind sorts diagnostics.
type Kind string

const (
	// Skipped is a file that should be a skill and cannot be loaded.
	Skipped Kind = "skipped"
	// Unreadable is a root or folder that cannot be listed, or is past a limit.
	Unreadable Kind = "unreadable"
	// Repaired is a skill that loads, though not as strict YAML or without its marker.
	Repaired Kind = "repaired"
	// Shadowed is a skill that lost to another of its origin or name.
	Shadowed Kind = "shadowed"
	// Ignored is a folder, link or file in which the scan looks for no skill, or finds none.
	Ignored Kind = "ignored"
)

// Diagnostic says why a path was not simply taken as it is.
type Diagnostic struct {
	Kind  Kind   `json:"kind"`
	Path  string `json:"path"`
	Level string `json:"level"`
	Cause string `json:"cause"`
	// Winner is set for Shadowed.
	Winner *Place `json:"winner,omitempty"`
}
