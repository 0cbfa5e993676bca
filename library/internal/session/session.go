// Package session remembers which bodies a session was sent. A hook is a new process on every turn, so the memory is a file.
package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const (
	// A session that is forgotten early only gets a body again.
	maxAge   = 7 * 24 * time.Hour
	maxBytes = 1 << 20
	// One new session in 16, chosen by the first digit of its file's name, clears out the old ones.
	sweepPrefix = "0"
)

// Memory is the record of one session of one host.
type Memory struct {
	path string
	sent string
}

// Open reads what is remembered. With no cache directory or no id, nothing ever is.
func Open(cacheDir, host, id string) Memory {
	if cacheDir == "" || id == "" {
		return Memory{}
	}
	path := filepath.Join(cacheDir, "sessions", digest(host, id))
	sent, _ := jsonfile.ReadBytes(path, maxBytes) // what cannot be read was not sent
	return Memory{path: path, sent: string(sent)}
}

// Has reports whether this very body was sent. An edited one was not.
func (m Memory) Has(skill engine.Skill) bool {
	return m.sent != "" && strings.Contains(m.sent, line(skill))
}

// Add records bodies as sent.
func (m Memory) Add(skills []engine.Skill) error {
	var lines strings.Builder
	for _, skill := range skills {
		if sent := line(skill); !strings.Contains(m.sent, sent) {
			lines.WriteString(sent)
		}
	}
	if m.path == "" || lines.Len() == 0 {
		return nil
	}
	if m.sent == "" && strings.HasPrefix(filepath.Base(m.path), sweepPrefix) {
		sweep(filepath.Dir(m.path))
	}
	file, err := m.open()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(m.path), 0o700); err == nil {
			file, err = m.open()
		}
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(lines.String())
	return errors.Join(err, file.Close())
}

func (m Memory) open() (*os.File, error) {
	return os.OpenFile(m.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}

func line(skill engine.Skill) string { return digest(skill.Path, skill.Body) + "\n" }

func digest(first, second string) string {
	sum := xxhash.New()
	for _, part := range []string{first, "\x00", second} {
		_, _ = sum.WriteString(part) // It cannot fail.
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}

func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // the next sweep tries again
		}
	}
}
