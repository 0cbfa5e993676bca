package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/internal/parallel"
	"github.com/skillconform/skillconform/library/skill"
)

// Installed is an install on disk. As JSON it is its marker, and then its paths.
type Installed struct {
	Marker
	// Dir holds SKILL.md and the marker.
	Dir string `json:"dir"`
	// Folder is the install folder: Dir, or its parent where a host kept the wrapper.
	Folder string `json:"folder"`
}

// Skill loads the installed skill file.
func (i Installed) Skill() (*skill.Skill, error) {
	if loaded, err := skill.Load(filepath.Join(i.Dir, skill.FileName)); !errors.Is(err, fs.ErrNotExist) {
		return loaded, err
	}
	paths, err := children(i.Dir)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(paths, isSkillFile)
	if at < 0 {
		return nil, fmt.Errorf("%s holds no %s: %w", i.Dir, skill.FileName, fs.ErrNotExist)
	}
	return skill.Load(paths[at])
}

func isSkillFile(path string) bool { return strings.EqualFold(filepath.Base(path), skill.FileName) }

// List returns the installs of every host, by origin. It passes over a folder whose
// marker cannot be read, which Diagnose reports.
func (s *Store) List() ([]Installed, error) {
	return s.list(func(string) bool { return true })
}

func (s *Store) list(wanted func(name string) bool) ([]Installed, error) {
	folders, err := childrenWhere(s.SkillsDir(), wanted)
	if err != nil {
		return nil, err
	}
	installs := make([]Installed, len(folders))
	var readers parallel.Group
	stride := min(runtime.GOMAXPROCS(0), len(folders))
	for first := range stride {
		readers.Go(func() {
			for at := first; at < len(folders); at += stride {
				installs[at], _ = Read(folders[at])
			}
		})
	}
	readers.Wait()
	installs = slices.DeleteFunc(installs, func(install Installed) bool { return install.Folder == "" })
	slices.SortStableFunc(installs, func(a, b Installed) int { return cmp.Compare(a.Origin, b.Origin) })
	return installs, nil
}

// Find returns the install of origin, or ErrNotInstalled.
func (s *Store) Find(origin string) (Installed, error) {
	source, slug, _ := strings.Cut(origin, "/")
	if present, err := Read(filepath.Join(s.SkillsDir(), FolderName(source, slug))); err == nil && present.Origin == origin {
		return present, nil
	}
	copies, err := s.copies(origin)
	if err != nil {
		return Installed{}, err
	}
	return copies[0], nil
}

// copies returns each install of origin: more than one if the user copied its folder.
func (s *Store) copies(origin string) ([]Installed, error) {
	source, slug, err := SplitOrigin(origin)
	if err != nil {
		return nil, err
	}
	origin = Origin(source, slug)
	installs, err := s.List()
	if err != nil {
		return nil, err
	}
	installs = slices.DeleteFunc(installs, func(install Installed) bool { return install.Origin != origin })
	if len(installs) == 0 {
		return nil, fmt.Errorf("%q is %w; `skillsearch installed` lists what is", origin, ErrNotInstalled)
	}
	return installs, nil
}

// Read returns the install in a folder directly under skills/, flat or wrapped.
// For a folder that is none, the error is ErrNotInstalled.
func Read(folder string) (Installed, error) {
	if name := filepath.Base(folder); IsWorkFolder(name) || strings.HasPrefix(name, ".") {
		return Installed{}, ErrNotInstalled
	}
	marker, err := ReadMarker(folder)
	if err == nil {
		return Installed{Marker: marker, Dir: folder, Folder: folder}, nil
	}
	if info, statErr := os.Stat(folder); statErr != nil || !info.IsDir() {
		return Installed{}, ErrNotInstalled
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return Installed{}, err
	}
	return readWrapped(folder)
}

func readWrapped(folder string) (Installed, error) {
	paths, err := children(folder)
	if err != nil {
		return Installed{}, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return isLitter(filepath.Base(path)) })
	// A marker below a skill is part of that skill.
	if slices.ContainsFunc(paths, isSkillFile) {
		return Installed{}, ErrNotInstalled
	}
	for _, dir := range paths {
		if _, err := os.Lstat(filepath.Join(dir, MarkerName)); err != nil || IsWorkFolder(filepath.Base(dir)) {
			continue
		}
		marker, err := ReadMarker(dir)
		if err != nil {
			return Installed{}, err
		}
		// Otherwise this is the user's category folder, which an uninstall must not take.
		if len(paths) == 1 || strings.HasSuffix(folder, folderSuffix(marker.Origin)) {
			return Installed{Marker: marker, Dir: dir, Folder: folder}, nil
		}
	}
	return Installed{}, ErrNotInstalled
}
