package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// environment is a process's variables and directory. It is a value, so that one process can hold several hosts.
type environment struct {
	vars []string
	dir  string
}

// get returns a variable, trimmed. As for os/exec, the last of several definitions counts.
func (e environment) get(name string) string {
	for _, pair := range slices.Backward(e.vars) {
		key, value, _ := strings.Cut(pair, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (e environment) setting(key string) string { return e.get("SKILLSEARCH_" + strings.ToUpper(key)) }

func (e environment) skillsDirs() []string { return splitDirs(e.setting("skills_dirs")) }

// splitDirs reads a comma-separated list. One that names nothing is unset.
func splitDirs(list string) []string {
	var dirs []string
	for dir := range strings.SplitSeq(list, ",") {
		if dir = strings.TrimSpace(dir); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (e environment) home() string {
	if runtime.GOOS == "windows" {
		return e.get("USERPROFILE")
	}
	return e.get("HOME")
}

// path makes a typed path absolute. Blank stays blank.
func (e environment) path(typed string) string {
	typed = strings.TrimSpace(typed)
	switch {
	case typed == "":
		return ""
	case typed[0] == '~' && (len(typed) == 1 || os.IsPathSeparator(typed[1])):
		return under(e.home(), typed[1:])
	case filepath.IsAbs(typed):
		return filepath.Clean(typed)
	}
	return under(e.dir, typed)
}

func (e environment) paths(typed []string) []string {
	dirs := make([]string, 0, len(typed))
	for _, one := range typed {
		if dir := e.path(one); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// xdg reads a base directory, which counts only if it is absolute.
func (e environment) xdg(name string) string {
	if dir := e.get(name); filepath.IsAbs(dir) {
		return dir
	}
	return ""
}

// places fills in the directories that follow from the environment alone.
func (e environment) places() Settings {
	home := e.home()
	return Settings{
		WorkDir:      e.dir,
		Root:         cmp.Or(e.path(e.setting("home")), under(home, ".evermind-skillsearch")),
		DSHSkills:    under(cmp.Or(e.path(e.get("DSH_HOME")), under(home, ".dsh")), "skills"),
		XDGSkills:    under(cmp.Or(e.xdg("XDG_CONFIG_HOME"), under(home, ".config")), "agent", "skills"),
		AgentsSkills: under(cmp.Or(e.path(e.get("DSH_AGENTS_HOME")), under(home, ".agents")), "skills"),
		CacheDir:     under(cmp.Or(e.xdg("XDG_CACHE_HOME"), e.platformCache()), "skillsearch"),
	}
}

// platformCache is os.UserCacheDir, which cannot be given an environment.
func (e environment) platformCache() string {
	switch runtime.GOOS {
	case "windows":
		return e.get("LocalAppData")
	case "darwin":
		return under(e.home(), "Library", "Caches")
	}
	return under(e.home(), ".cache")
}
