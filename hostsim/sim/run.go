package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/cli"
	"github.com/skillconform/skillconform/library/settings"
)

// Run is the main function of a simulated host. The arguments are its name
// and then those of skillsearch. If alter is given, it sees the program first.
func Run(ctx context.Context, args []string, alter func(*face.Program)) int {
	program, err := newProgram(args)
	if err == nil && alter != nil {
		alter(&program)
	}
	switch {
	case err != nil:
	case len(args) > 1 && args[1] == agentCommand:
		err = runAgent(ctx, program, args[2:])
	default:
		return cli.Run(ctx, program, args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "simulated host:", err)
		return 1
	}
	return 0
}

func newProgram(args []string) (face.Program, error) {
	if len(args) == 0 {
		return face.Program{}, errors.New("name one")
	}
	s, err := find(args[0])
	if err != nil {
		return face.Program{}, err
	}
	dir, dirErr := os.Getwd()
	config, err := s.readConfig()
	return face.Program{
		Name: s.name, Version: "simulated", Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Sources: settings.Sources{Env: os.Environ(), Dir: dir, Config: config}, Open: library.Opener,
	}, errors.Join(dirErr, err)
}

// readConfig takes JSON for the YAML that it also is.
func (s simulation) readConfig() (*settings.Layer, error) {
	path := s.config
	if below, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(os.Getenv("HOME"), below)
	}
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var keys map[string]yaml.Node
	err = yaml.Unmarshal(text, &keys)
	layer := &settings.Layer{HostID: s.id, SkillsDirs: []string{cmp.Or(keys[s.keys.skillsDir].Value, s.dir)}, Mode: keys[s.keys.mode].Value}
	if share, ok := keys[s.keys.shareSkills]; ok {
		err = errors.Join(err, share.Decode(&layer.ShareSkills))
	}
	if topK, ok := keys[s.keys.topK]; ok {
		err = errors.Join(err, topK.Decode(&layer.TopK))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return layer, nil
}
