package install

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillconform/skillconform/library/internal/atomicfile"
	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const (
	// LogName is the record of removals in the root. It is also the list of
	// tombstones, so a removal by any host keeps a skill away.
	LogName = "uninstalled.log"
	// reinstatedName holds the tombstones that were lifted, since the log is never rewritten.
	reinstatedName = "reinstated.json"

	maxLogLine         = 64 << 10
	maxReinstatedBytes = 8 << 20
)

// removal is a line of the log.
type removal struct {
	Origin       jsonfile.Text `json:"origin"`
	SkillVersion jsonfile.Text `json:"skill_version"`
	InstalledAt  jsonfile.Text `json:"installed_at"`
	RemovedAt    jsonfile.Text `json:"removed_at"`
}

// tombstone sums up the removals of one origin. A further removal changes it, even
// within the same second or after the log was emptied.
type tombstone struct {
	Removals int     `json:"removals"`
	Last     removal `json:"last"`
}

func (s *Store) record(marker Marker) error {
	line, err := jsonfile.MarshalLine(removal{
		Origin:       jsonfile.Text(marker.Origin),
		SkillVersion: jsonfile.Text(marker.SkillVersion),
		InstalledAt:  jsonfile.Text(marker.InstalledAt),
		RemovedAt:    jsonfile.Text(timestamp()),
	})
	if err != nil {
		return err
	}
	return s.files.AppendLine(filepath.Join(s.root, LogName), line)
}

// absence tells Uninstalled from Absent for an origin that is not installed.
func (s *Store) absence(origin string) (Status, error) {
	_, stands, err := s.tombstone(origin)
	if stands {
		return Uninstalled, nil
	}
	return Absent, err
}

// tombstone returns the removals of origin, and whether no install has lifted them.
func (s *Store) tombstone(origin string) (found tombstone, stands bool, err error) {
	err = readLog(filepath.Join(s.root, LogName), func(entry removal) {
		if string(entry.Origin) == origin {
			found = tombstone{Removals: found.Removals + 1, Last: entry}
		}
	})
	if err != nil {
		return found, false, fmt.Errorf("cannot tell whether %q was uninstalled: %w", origin, err)
	}
	return found, found.Removals > 0 && found != s.reinstated()[origin], nil
}

// reinstated reads a damaged file as empty, which only keeps more skills away.
func (s *Store) reinstated() map[string]tombstone {
	var lifted map[string]tombstone
	if jsonfile.Read(filepath.Join(s.root, reinstatedName), maxReinstatedBytes, &lifted) != nil || lifted == nil {
		return map[string]tombstone{}
	}
	return lifted
}

// reinstate lifts the tombstone of origin. The caller holds the lock.
func (s *Store) reinstate(origin string) error {
	found, stands, _ := s.tombstone(origin) // A log that cannot be read is no reason to fail an install.
	if !stands {
		return nil
	}
	lifted := s.reinstated()
	lifted[origin] = found
	data, err := jsonfile.Marshal(lifted)
	if err != nil {
		return err
	}
	path := filepath.Join(s.root, reinstatedName)
	for _, leftover := range atomicfile.Leftovers(path) {
		_ = s.files.RemoveAll(leftover)
	}
	return disk.Replace(s.files, path, data, 0o644)
}

// readLog visits each good line, in constant memory.
func readLog(path string, visit func(removal)) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil // A folder or a pipe of that name holds no record.
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxLogLine)
	for overlong := false; ; {
		line, unfinished, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var entry removal
		if !overlong && !unfinished && json.Unmarshal(line, &entry) == nil {
			visit(entry)
		}
		overlong = unfinished
	}
}
