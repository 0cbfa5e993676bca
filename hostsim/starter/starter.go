// Package starter writes the files that a host author begins with.
package starter

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/kballard/go-shellquote"

	"github.com/skillconform/skillconform/hostsim/hostfile"
)

//go:embed adapter.py adapter.mjs host.yaml.tmpl
var templates embed.FS

const schemaFile = "host.schema.json"

var adapters = map[string]struct{ file, interpreter string }{
	"python": {"adapter.py", "python3"},
	"node":   {"adapter.mjs", "node"},
}

// Options say how the host plugs in. With none, the host file has a hook to fill in.
type Options struct {
	// Adapter is python or node.
	Adapter string
	// Hook and MCP are command lines.
	Hook, MCP string
}

type file struct {
	path string
	data []byte
}

// Write creates a host file at path, with its schema and adapter beside it, and returns their paths. It replaces nothing.
func Write(path string, options Options) ([]string, error) {
	files, err := render(path, options)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		// An identical schema or adapter is one that another host file in the folder shares.
		if existing, err := os.ReadFile(f.path); !errors.Is(err, fs.ErrNotExist) && (f.path == path || !bytes.Equal(existing, f.data)) {
			return nil, fmt.Errorf("%s exists already: move it away, or name a host file in another folder", f.path)
		}
	}
	var written []string
	err = os.MkdirAll(filepath.Dir(path), 0o755)
	for _, f := range files {
		written, err = append(written, f.path), errors.Join(err, os.WriteFile(f.path, f.data, 0o644))
	}
	return written, err
}

func render(path string, options Options) ([]file, error) {
	beside := func(name string) string { return filepath.Join(filepath.Dir(path), name) }
	files := []file{{path: path}, {beside(schemaFile), hostfile.Schema}}
	auto, hookErr := wiring("hook", options.Hook)
	onDemand, mcpErr := wiring("mcp", options.MCP)
	err := errors.Join(hookErr, mcpErr)
	switch adapter, known := adapters[options.Adapter]; {
	case options.Adapter != "" && !known:
		return nil, fmt.Errorf("--adapter %s: want python or node", options.Adapter)
	case known && auto != "":
		return nil, errors.New("--adapter and --hook both drive the mode auto: choose one")
	case known:
		source, readErr := templates.ReadFile(adapter.file)
		files, err = append(files, file{beside(adapter.file), source}), errors.Join(err, readErr)
		auto = fmt.Sprintf(`{lines: [%s, "${HERE}/%s"]}`, adapter.interpreter, adapter.file)
	case auto == "" && onDemand == "":
		auto = "{hook: [my-agent, hook]}"
	}
	var text bytes.Buffer
	err = errors.Join(err, template.Must(template.ParseFS(templates, "host.yaml.tmpl")).
		Execute(&text, struct{ Schema, Auto, OnDemand string }{schemaFile, auto, onDemand}))
	files[0].data = text.Bytes()
	return files, err
}

// wiring quotes each word as JSON, which YAML reads as the same text.
func wiring(kind, line string) (string, error) {
	words, err := shellquote.Split(line)
	if err != nil {
		return "", fmt.Errorf("--%s: %w", kind, err)
	}
	if len(words) == 0 {
		return "", nil
	}
	for i, word := range words {
		quoted, _ := json.Marshal(word) // a string always encodes
		words[i] = string(quoted)
	}
	return fmt.Sprintf("{%s: [%s]}", kind, strings.Join(words, ", ")), nil
}
