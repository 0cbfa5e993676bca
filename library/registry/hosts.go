package registry

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Entry is one host's line in the registry.
type Entry struct {
	ID      string `json:"id"`
	Dir     string `json:"dir"`
	Enabled bool   `json:"enabled"`
}

// Hosts is the content of a registry at one moment.
type Hosts struct {
	// Entries holds the first entry of each id, in order of arrival.
	Entries []Entry
	// hidden holds the directory of every entry that is off, repeated ids included.
	hidden []string
}

// Find returns the entry of id.
func (h Hosts) Find(id string) (Entry, bool) {
	at := slices.IndexFunc(h.Entries, func(entry Entry) bool { return entry.ID == id })
	if at < 0 {
		return Entry{}, false
	}
	return h.Entries[at], true
}

// Shared returns the entries whose directories the host self may read: those of
// other hosts that exist and that no entry turns off, under any spelling or link.
// Each directory comes once, as an absolute path. An empty self leaves out no host.
func (h Hosts) Shared(self string) []Entry {
	var taken []fs.FileInfo
	for _, dir := range h.hidden {
		if _, info := locate(dir); info != nil {
			taken = append(taken, info)
		}
	}
	var shared []Entry
	for _, entry := range h.Entries {
		if !entry.Enabled || entry.ID == self {
			continue
		}
		dir, info := locate(entry.Dir)
		if info == nil || slices.ContainsFunc(taken, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		taken = append(taken, info)
		shared = append(shared, Entry{ID: entry.ID, Dir: dir, Enabled: true})
	}
	return shared
}

// locate finds the directory that an entry names. The info is nil if there is none.
func locate(dir string) (string, fs.FileInfo) {
	dir = expandHome(dir)
	// A relative path would mean another directory to each reader.
	if !filepath.IsAbs(dir) {
		return dir, nil
	}
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return dir, nil
	}
	return dir, info
}

// expandHome accepts the "~/" that people type.
func expandHome(dir string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(dir), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return dir
}
