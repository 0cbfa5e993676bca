package install

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
	"github.com/skillconform/skillconform/library/skill"
)

// Fetch returns a bundle as a zip. It is called only when the bundle is needed.
type Fetch func(ctx context.Context) ([]byte, error)

// FromFiles offers files held in memory, by slash-separated path, as a bundle.
func FromFiles(files map[string][]byte) Fetch {
	return func(context.Context) ([]byte, error) {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
			if err != nil {
				return nil, err
			}
			if _, err := entry.Write(files[name]); err != nil {
				return nil, err
			}
		}
		err := archive.Close()
		return data.Bytes(), err
	}
}

// build makes the whole install, marker included, in a new folder dir.
func (b *bundle) build(files disk.FS, dir string, offer Offer) (markerFile, error) {
	digests, err := b.unpack(files, dir)
	if err != nil {
		return markerFile{}, err
	}
	// A file that no host can serve must not replace one that works.
	loaded, err := skill.Load(filepath.Join(dir, b.skillFile))
	if err != nil {
		return markerFile{}, refuse(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""))
	}
	marker := markerFile{Files: digests, Marker: Marker{
		Note:         markerNote,
		Version:      markerVersion,
		Origin:       offer.Origin(),
		Source:       offer.Source,
		Slug:         offer.Slug,
		SkillVersion: cmp.Or(offer.Version, noVersion),
		SHA256:       cmp.Or(offer.SHA256, Digest(strings.TrimSpace(loaded.Source.Text[loaded.Source.BodyStart:]))),
		InstalledAt:  timestamp(),
		CatalogID:    offer.ID,
	}}
	data, err := jsonfile.Marshal(marker)
	if err != nil {
		return markerFile{}, err
	}
	if len(data) > MaxMarkerBytes {
		return markerFile{}, refuse(fmt.Sprintf("its marker would pass the limit of %d MiB", MaxMarkerBytes>>20))
	}
	return marker, files.Create(filepath.Join(dir, MarkerName), 0o644, bytes.NewReader(data))
}

// unpack makes every folder first, and creates no file or link over another, so
// nothing is written through a link even where the file system folds case.
func (b *bundle) unpack(files disk.FS, dir string) (manifest, error) {
	for _, name := range slices.Concat([]string{"."}, b.dirs) {
		if !filepath.IsLocal(name) {
			return nil, refuseEntry(name, "is no valid name on this system")
		}
		if err := files.MkdirAll(filepath.Join(dir, name), 0o755); err != nil {
			return nil, err
		}
	}
	digests := make(manifest, len(b.files))
	for _, file := range b.files {
		digest, err := file.unpack(files, dir)
		if errors.Is(err, fs.ErrExist) {
			return nil, refuseEntry(file.path, "is the same name as another entry on this file system")
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(strings.Split(file.path, "/"), isLitter) {
			digests[jsonSafe(file.path)] = digest
		}
	}
	return digests, nil
}

func (f bundleFile) unpack(files disk.FS, dir string) (digest string, err error) {
	if !filepath.IsLocal(f.path) {
		return "", refuseEntry(f.path, "is no valid name on this system")
	}
	packed, err := f.Open()
	if err != nil {
		return "", refuseEntry(f.path, "cannot be unpacked: "+err.Error())
	}
	defer packed.Close()
	content, destination := entryReader{packed, f.path}, filepath.Join(dir, f.path)
	if f.isLink() {
		text, err := io.ReadAll(io.LimitReader(content, maxPathBytes+1))
		if err != nil {
			return "", err
		}
		target := strings.ReplaceAll(string(text), `\`, "/")
		if !staysInside(f.path, target) {
			return "", refuseEntry(f.path, "is a link that leaves the skill's folder")
		}
		return linkDigest(target), files.Symlink(filepath.FromSlash(target), destination)
	}
	perm, hash := fs.FileMode(0o644), sha256.New()
	if f.Mode()&0o111 != 0 {
		perm = 0o755
	}
	err = files.Create(destination, perm, io.TeeReader(content, hash))
	return hex.EncodeToString(hash.Sum(nil)), err
}

// staysInside allows ".." only at the start of a target, where it climbs real
// folders. Later on it could follow another link, and climb from anywhere.
func staysInside(link, target string) bool {
	if target == "" || len(target) > maxPathBytes || isAbsolute(target) || strings.ContainsRune(target, 0) {
		return false
	}
	headroom := strings.Count(link, "/")
	for part := range strings.SplitSeq(target, "/") {
		switch part {
		case "", ".":
		case "..":
			if headroom--; headroom < 0 {
				return false
			}
		default:
			headroom = 0
		}
	}
	return true
}

// entryReader tells a damaged entry from a failure of the disk.
type entryReader struct {
	packed io.Reader
	name   string
}

func (r entryReader) Read(buffer []byte) (int, error) {
	count, err := r.packed.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = refuseEntry(r.name, "is damaged: "+err.Error())
	}
	return count, err
}
