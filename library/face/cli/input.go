package cli

import (
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/skill"
)

// readFile reads a file that an argument names, or stdin for "-".
func (a *app) readFile(name string) ([]byte, error) {
	input := a.program.Stdin
	if name != "-" {
		if !filepath.IsAbs(name) {
			name = filepath.Join(a.program.Dir, name)
		}
		file, err := os.Open(name)
		if err != nil {
			return nil, engine.Errorf(engine.CodeInvalidArgument, "%w", err)
		}
		defer file.Close()
		input = file
	}
	data, err := io.ReadAll(io.LimitReader(input, skill.MaxFileSize+1))
	if err != nil {
		return nil, engine.Errorf(engine.CodeInvalidArgument, "%w", err)
	}
	if len(data) > skill.MaxFileSize {
		return nil, engine.Errorf(engine.CodeInvalidArgument, "%s is over the limit of %d MiB for a skill", name, skill.MaxFileSize>>20)
	}
	return data, nil
}

func (a *app) readText(name string) (string, error) {
	data, err := a.readFile(name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text, err
}
