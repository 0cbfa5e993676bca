package settings

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const maxConfigBytes = 1 << 20

// readConfig reads config.json. Keys may be spelt in snake_case, camelCase or kebab-case.
func (s *Settings) readConfig() Layer {
	path := s.ConfigFile()
	var document map[string]json.RawMessage
	err := jsonfile.Read(path, maxConfigBytes, &document)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, jsonfile.ErrEmpty) {
		return Layer{}
	} else if err != nil {
		s.ConfigUnreadable = true
		s.warn("%v; until it is mended its settings are ignored and this host does not register", err)
		return Layer{}
	}

	unread := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(document)) {
		if other, twice := unread[bare(key)]; twice {
			s.warn("%q in %s is ignored: %q is the same setting", other, path, key)
		}
		unread[bare(key)] = key
	}
	take := func(key string) json.RawMessage {
		defer delete(unread, bare(key))
		return document[unread[bare(key)]]
	}
	text := func(key string) string { return s.configText(key, take(key)) }
	layer := s.parse(path, text, s.configDirs(take("skills_dirs")))

	for _, key := range slices.Sorted(maps.Values(unread)) {
		if !strings.HasPrefix(key, "_") && !strings.HasPrefix(key, "$") { // such as _note and $schema
			s.warn("%q in %s is ignored: there is no such setting", key, path)
		}
	}
	return layer
}

func bare(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, key)
}

// configText spells a string, number or boolean as the environment would.
func (s *Settings) configText(key string, raw json.RawMessage) string {
	var text string
	if len(raw) == 0 || json.Unmarshal(raw, &text) == nil {
		return strings.TrimSpace(text)
	}
	if raw[0] == '[' || raw[0] == '{' {
		s.warn("%s in %s is ignored: use a single value", key, s.ConfigFile())
		return ""
	}
	return string(raw)
}

func (s *Settings) configDirs(raw json.RawMessage) []string {
	var dirs []string
	if len(raw) == 0 || json.Unmarshal(raw, &dirs) == nil {
		return dirs
	}
	var list string
	if json.Unmarshal(raw, &list) != nil {
		s.ignore(s.ConfigFile(), "skills_dirs", string(raw), "a list of paths")
	}
	return splitDirs(list)
}
