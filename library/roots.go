package library

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/scan"
)

// view is the library as one call finds it.
type view struct {
	*scan.Snapshot
	roots    []scan.Root
	project  string
	warnings []string
}

// look finishes what a killed process left, and then surveys.
func (l *Library) look(workDir string) *view {
	if l.downloads == nil {
		return l.survey(workDir)
	}
	trashed, err := l.downloads.Recover()
	v := l.survey(workDir)
	v.report(trashed, err)
	return v
}

// lookAndWarn is look for a call whose result has no place for warnings.
func (l *Library) lookAndWarn(workDir string) *view {
	v := l.look(workDir)
	l.warn(v.warnings)
	return v
}

// survey scans the roots as seen from a working directory.
func (l *Library) survey(workDir string) *view {
	workDir = l.absolute(workDir)
	v := &view{project: projectOf(workDir)}
	v.roots = l.ownRoots(workDir, v.project)
	if l.settings.Joined() {
		v.roots = append(v.roots, sharedRoot(l.shared.SkillsDir()))
		hosts, err := l.registry.Read()
		v.report(nil, err)
		for _, host := range hosts.Shared(l.settings.HostID) {
			v.roots = append(v.roots, scan.Root{Rank: 560, Level: string(engine.LevelOtherHosts), Dir: host.Dir})
		}
	}
	v.Snapshot = l.scanner.Scan(v.roots)
	return v
}

func sharedRoot(dir string) scan.Root {
	return scan.Root{Rank: 550, Level: string(engine.LevelShared), Dir: dir}
}

// ownRoots are those that a host reads whether or not it shares.
func (l *Library) ownRoots(workDir, project string) []scan.Root {
	s := l.settings
	userDirs := []string{s.DSHSkills, s.XDGSkills, s.AgentsSkills}
	var roots []scan.Root
	for _, row := range []struct {
		rank  int
		level engine.Level
		dirs  []string
	}{
		{50, engine.LevelExplicit, s.ExplicitDirs},
		{100, engine.LevelProject, []string{projectSkills(project)}},
		{150, engine.LevelProject, []string{filepath.Join(workDir, "skills")}},
		{200, engine.LevelProject, []string{filepath.Join(project, ".agents", "skills")}},
		{300, engine.LevelConfigured, s.SkillsDirs},
		{400, engine.LevelUser, userDirs[0:1]},
		{450, engine.LevelUser, userDirs[1:2]},
		{500, engine.LevelUser, userDirs[2:3]},
	} {
		for _, dir := range row.dirs {
			root := scan.Root{Rank: row.rank, Level: string(row.level), Dir: dir}
			if row.level == engine.LevelProject {
				// Working in the home directory, or in the root, does not make its skills a project's.
				if slices.Contains(userDirs, dir) || l.shared != nil && dir == l.shared.SkillsDir() {
					continue
				}
				root.Project = project
			}
			if dir != "" {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

func projectSkills(project string) string { return filepath.Join(project, ".dsh", "skills") }

// projectOf is the nearest ancestor that holds .git, which in a worktree is a file, or else the directory itself.
func projectOf(workDir string) string {
	for dir := workDir; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return workDir
		}
	}
}

// report turns what the store moved to the trash, and a failure, into warnings.
func (v *view) report(trashed []string, err error) {
	v.warnings = append(v.warnings, render.Trashed(trashed)...)
	if err != nil {
		v.warnings = append(v.warnings, err.Error())
	}
}
