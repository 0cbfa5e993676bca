// Package story runs testscript files in which several simulated hosts share one root.
package story

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// Story is one script. Its first line is its name, its second its requirements, and each later comment starts a phase.
type Story struct {
	File, Name   string
	Requirements []string
	Phases       []Phase
	NeedsCatalog bool

	text []byte
}

// Phase is a comment and the commands below it.
type Phase struct {
	Text string
	line int
}

// The commands of testscript that a story may use. The others can pass for
// nothing, as stop and "! exec missing" do, or start a host outside its sandbox.
var (
	assertions = []string{"cmp", "exists", "grep", "stderr", "stdout"}
	fileTools  = []string{"cp", "mkdir", "mv", "rm"}
)

// Load reads *.txtar from files, and refuses a script that could not fail.
func Load(files fs.FS) ([]*Story, error) {
	paths, err := fs.Glob(files, "*.txtar")
	if err != nil {
		return nil, err
	}
	var stories []*Story
	for _, path := range paths {
		s := &Story{File: path}
		if s.text, err = fs.ReadFile(files, path); err != nil {
			return nil, err
		}
		if err := s.parse(); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		stories = append(stories, s)
	}
	return stories, nil
}

func (s *Story) parse() error {
	asserts := false
	for i, line := range strings.Split(string(txtar.Parse(s.text).Comment), "\n") {
		comment, isComment := strings.CutPrefix(line, "# ")
		command, _, _ := strings.Cut(strings.TrimPrefix(line, "! "), " ")
		_, ours := commands[command]
		switch {
		case i == 0 && isComment:
			s.Name = comment
		case i == 1 && strings.HasPrefix(comment, "Requirements: "):
			s.Requirements = strings.Fields(comment)[1:]
		case isComment:
			s.Phases = append(s.Phases, Phase{comment, i + 1})
		case slices.Contains(assertions, command):
			asserts = true
		case command == "publish":
			s.NeedsCatalog = true
		case line != "" && !ours && !slices.Contains(fileTools, command):
			return fmt.Errorf("line %d: a story cannot use %q", i+1, command)
		}
	}
	if s.Name == "" || len(s.Requirements) == 0 || len(s.Phases) == 0 || !asserts {
		return fmt.Errorf("a story needs a name on line 1, %q on line 2, a phase and an assertion", "# Requirements: S1 …")
	}
	return nil
}
