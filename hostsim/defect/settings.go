package defect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/settings"
)

func settingsDefects() []Defect {
	return []Defect{
		define("sharing-always-on", "ignores the setting that turns sharing off").
			breaks("J4").spares("S4").by(onSettings(func(s *settings.Settings) { s.ShareSkills = true })),
		define("sharing-off-serves-nothing", "reads its own directory through the registry, and so not with sharing off").
			breaks("J4").spares("S4").by(givesUpWhen(func(h host, _ engine.Turn) bool { return !h.ShareSkills })),
		define("first-directory-only", "reads only the first of its skills directories").
			breaks("J5").spares("J1").by(onSettings(func(s *settings.Settings) { s.SkillsDirs = s.SkillsDirs[:min(1, len(s.SkillsDirs))] })),
		define("blank-dirs-override", "takes a blank SKILLSEARCH_SKILLS_DIRS for an empty list").on("workbuddy", driver.Auto).
			breaks("J5").spares("J7").by(whenBlank(hostfile.VarSkillsDirs, func(s *settings.Settings) { s.SkillsDirs = []string{} })),
		define("blank-home-override", "takes a blank SKILLSEARCH_HOME for a path").
			breaks("J7").spares("J1").by(whenBlank(hostfile.VarHome, func(s *settings.Settings) { s.Root = s.WorkDir })),
		define("other-default-root", "has a default root of its own").
			breaks("J7").spares("S4").by(onSettings(func(s *settings.Settings) {
			if strings.TrimSpace(os.Getenv(hostfile.VarHome)) == "" {
				s.Root = filepath.Join(filepath.Dir(s.Root), ".skillsearch")
			}
		})),
		define("no-user-directories", "needs a flag to read user-level skills").
			breaks("L1").spares("S4").by(onSettings(func(s *settings.Settings) { s.DSHSkills, s.XDGSkills, s.AgentsSkills = "", "", "" })),
		define("user-directories-fixed", "ignores the variables that move the user-level directories").
			breaks("L1").spares("L5").by(withoutVariables("DSH_HOME", "XDG_CONFIG_HOME", "DSH_AGENTS_HOME")),
		define("xdg-taken-as-typed", "follows an XDG_CONFIG_HOME that is blank or relative").
			breaks("L1").spares("L5").by(onSettings(func(s *settings.Settings) {
			if dir, set := os.LookupEnv("XDG_CONFIG_HOME"); set && !filepath.IsAbs(dir) {
				s.XDGSkills = filepath.Join(s.WorkDir, dir, "agent", "skills")
			}
		})),
		define("only-false-turns-sharing-off", "knows no other spelling of off than false").
			breaks("J4").spares("S4").by(onSettings(func(s *settings.Settings) {
			value, set := os.LookupEnv(hostfile.VarShare)
			s.ShareSkills = s.ShareSkills || set && value != "false"
		})),
		define("tilde-not-expanded", "takes a ~ in SKILLSEARCH_HOME for a folder's name").
			breaks("J7").spares("J1").by(onSettings(func(s *settings.Settings) {
			if root := os.Getenv(hostfile.VarHome); strings.HasPrefix(root, "~") {
				s.Root = filepath.Join(s.WorkDir, root)
			}
		})),
		define("top-k-ignored", "serves up to five skills, whatever it is told").
			breaks("P1").spares("P3").by(onSettings(func(s *settings.Settings) { s.TopK = 5 })),
	}
}

func whenBlank(variable string, change func(*settings.Settings)) mistake {
	return onSettings(func(s *settings.Settings) {
		if value, set := os.LookupEnv(variable); set && strings.TrimSpace(value) == "" {
			change(s)
		}
	})
}

func withoutVariables(names ...string) mistake {
	return func(program *face.Program) {
		program.Env = slices.DeleteFunc(program.Env, func(pair string) bool {
			name, _, _ := strings.Cut(pair, "=")
			return slices.Contains(names, name)
		})
	}
}
