package contract

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Entry is one host in the registry.
type Entry struct {
	ID      string `json:"id"`
	Dir     string `json:"dir"`
	Enabled bool   `json:"enabled"`
}

// Registry is registry.json, with its keys in the specified order.
type Registry struct {
	Note  string  `json:"_note"`
	Hosts []Entry `json:"hosts"`
}

// Encode writes the specified style.
func (r Registry) Encode() []byte {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // strings and booleans always encode
	return file.Bytes()
}

// ParseRegistry reads strict JSON, and keeps repeated ids so that they can be seen.
func ParseRegistry(file []byte) (Registry, error) {
	var document struct {
		Hosts []json.RawMessage `json:"hosts"`
	}
	if err := json.Unmarshal(file, &document); err != nil {
		return Registry{}, err
	}
	registry := Registry{Note: "Edited by the user."}
	for _, raw := range document.Hosts {
		var object Object
		if json.Unmarshal(raw, &object) != nil {
			continue
		}
		entry := Entry{
			ID: strings.TrimSpace(object.Text("id")), Dir: strings.TrimSpace(object.Text("dir")),
			Enabled: !slices.Contains([]string{`false`, `0`, `""`, `"false"`}, string(object["enabled"])),
		}
		if entry.ID != "" && entry.Dir != "" {
			registry.Hosts = append(registry.Hosts, entry)
		}
	}
	return registry, nil
}

// ParseTypedRegistry also takes a byte-order mark and trailing commas.
func ParseTypedRegistry(file []byte) (Registry, error) {
	strict, err := hujson.Standardize(bytes.Clone(bytes.TrimPrefix(file, []byte("\uFEFF"))))
	if err != nil {
		return Registry{}, err
	}
	return ParseRegistry(strict)
}

// Index returns the position of the first entry with an id, or -1.
func (r Registry) Index(id string) int {
	return slices.IndexFunc(r.Hosts, func(e Entry) bool { return e.ID == id })
}
