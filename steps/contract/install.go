package contract

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The names of files in a root and in an install.
const (
	RegistryFile = "registry.json"
	LogFile      = "uninstalled.log"
	MarkerFile   = ".skillsearch-origin.json"
	SkillFile    = "SKILL.md"
)

// TimeLayout is that of installed_at.
const TimeLayout = "2006-01-02T15:04:05+00:00"

var (
	notInSource = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	notInSlug   = regexp.MustCompile(`[^A-Za-z0-9_.@-]`)
	workFolder  = regexp.MustCompile(`\.(incoming|retiring|removing)-`)
)

// Digest is the SHA-256 of text, in hex.
func Digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// FolderName is the install folder of an origin.
func FolderName(source, slug string) string {
	return fmt.Sprintf("%.40s__%.120s__%.8s",
		notInSource.ReplaceAllString(source, "_"), cmp.Or(notInSlug.ReplaceAllString(slug, "_"), "skill"), Digest(source+"/"+slug))
}

// IsWorkFolder tells whether a folder is named like those that hosts use while they work.
func IsWorkFolder(path string) bool { return workFolder.MatchString(filepath.Base(path)) }

// Marker is the file that makes a folder an install.
type Marker struct {
	Note         string `json:"_note"`
	Version      int    `json:"version"`
	Origin       string `json:"origin,omitempty"`
	Source       string `json:"source"`
	Slug         string `json:"slug"`
	SkillVersion string `json:"skill_version"`
	SHA256       string `json:"sha256"`
	InstalledAt  string `json:"installed_at"`
}

// Install is a folder in skills/ that has a marker.
type Install struct {
	// Folder lies directly in skills/, and Dir is where the marker is: the same, or a wrapper in it.
	Folder, Dir string
	Marker      Object
	MarkerText  []byte
}

// Origin is the marker's, or derived.
func (i Install) Origin() string {
	return cmp.Or(i.Marker.Text("origin"), i.Marker.Text("source")+"/"+i.Marker.Text("slug"))
}

// Installs lists what any reader would find in skills/.
func Installs(skills string) []Install {
	var installs []Install
	for _, folder := range subfolders(skills) {
		if IsWorkFolder(folder) {
			continue
		}
		for _, dir := range append([]string{folder}, subfolders(folder)...) {
			install := Install{Folder: folder, Dir: dir}
			install.MarkerText, _ = os.ReadFile(filepath.Join(dir, MarkerFile)) // without it, the decoding fails
			if json.Unmarshal(install.MarkerText, &install.Marker) == nil && strings.TrimSpace(install.Marker.Text("source")) != "" && install.Marker.Text("slug") != "" {
				installs = append(installs, install)
				break
			}
		}
	}
	return installs
}

func subfolders(dir string) []string {
	var folders []string
	entries, _ := os.ReadDir(dir) // a missing directory has none
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && info.IsDir() {
			folders = append(folders, filepath.Join(dir, entry.Name()))
		}
	}
	return folders
}
