package registry

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/library/internal/atomicfile"
	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

// A writer waits for the lock in spells, and for another only if the file changed
// in the last. So a crowd of hosts gets through, and a stuck one delays a turn little.
const (
	lockSpell     = 3 * time.Second
	maxLockSpells = 10
)

// edit applies change, which reports whether it altered the document. It is tried
// first without the lock, because nearly always there is nothing to write.
func (r *Registry) edit(change func(*document) (bool, error)) (Hosts, error) {
	var found Hosts
	apply := func() (altered *document, err error) {
		doc, err := r.load()
		if err != nil {
			return nil, err
		}
		found = doc.hosts()
		if changed, err := change(doc); !changed {
			return nil, err
		}
		return doc, nil
	}
	if doc, err := apply(); doc == nil {
		return found, err
	}
	unlock, err := r.lock()
	if err != nil {
		return found, fmt.Errorf("cannot write the registry: %w", err)
	}
	defer unlock()
	doc, err := apply()
	if doc == nil {
		return found, err
	}
	// Strict JSON loses nothing in a rewrite, so it needs no copy.
	if _, err := r.save(doc, !json.Valid(doc.raw)); err != nil {
		return found, fmt.Errorf("cannot write the registry: %w", err)
	}
	return doc.hosts(), nil
}

func (r *Registry) lock() (unlock func(), err error) {
	if err := r.files.MkdirAll(filepath.Dir(r.path), 0o755); err != nil {
		return nil, err
	}
	for range maxLockSpells {
		before, _ := jsonfile.ReadBytes(r.path, MaxBytes)
		unlock, err = disk.Lock(context.Background(), r.path+".lock", lockSpell)
		if !errors.Is(err, disk.ErrBusy) {
			break
		}
		if after, _ := jsonfile.ReadBytes(r.path, MaxBytes); bytes.Equal(before, after) {
			break
		}
	}
	return unlock, err
}

// save writes doc under the lock, and returns the path of the copy if it made one.
func (r *Registry) save(doc *document, keepCopy bool) (backup string, err error) {
	data, err := doc.encode()
	if err != nil {
		return "", err
	}
	if len(data) > MaxBytes {
		return "", fmt.Errorf("%s would pass the limit of %d MiB; remove entries from it", r.path, MaxBytes>>20)
	}
	if keepCopy && len(bytes.TrimSpace(doc.raw)) > 0 {
		// Named by content, so that no copy replaces a different one.
		digest := sha256.Sum256(doc.raw)
		backup = fmt.Sprintf("%s.%x.bak", r.path, digest[:4])
		if err := r.replace(backup, doc.raw); err != nil {
			return "", err
		}
	}
	return backup, r.replace(r.path, data)
}

func (r *Registry) replace(path string, data []byte) error {
	for _, leftover := range atomicfile.Leftovers(path) {
		_ = r.files.RemoveAll(leftover) // Debris that stays does no harm.
	}
	return disk.Replace(r.files, path, data, 0o600)
}
