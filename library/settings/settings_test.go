package settings_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/settings"
)

// resolve gives a scratch home whose root holds config, unless that is empty.
func resolve(t *testing.T, config string, src settings.Sources) (settings.Settings, string) {
	t.Helper()
	home := t.TempDir()
	if config != "" {
		root := filepath.Join(home, ".evermind-skillsearch")
		if err := os.Mkdir(root, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, "config.json"), []byte(config), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	src.Env = append([]string{"HOME=" + home, "USERPROFILE=" + home}, src.Env...)
	src.Dir = filepath.Join(home, "work")
	return settings.Resolve(src), home
}

func TestBlankAndRelativeVariablesLeaveTheDefaults(t *testing.T) {
	s, home := resolve(t, "", settings.Sources{Env: []string{
		"SKILLSEARCH_HOME=  ", "SKILLSEARCH_SKILLS_DIRS= , ", "SKILLSEARCH_TOP_K=", "XDG_CONFIG_HOME=relative",
	}})
	if s.Root != filepath.Join(home, ".evermind-skillsearch") || s.OwnDir() != filepath.Join(home, ".config", "agent", "skills") {
		t.Errorf("root %q, own directory %q", s.Root, s.OwnDir())
	}
	if s.HostID != "skillsearch" || s.TopK != 2 || !s.Joined() || s.Mode != settings.ModeUnset || s.HubEndpoint != "" || s.Warnings != nil {
		t.Errorf("got %+v", s)
	}
}

func TestFlagsBeatVariablesWhichBeatTheConfiguration(t *testing.T) {
	s, _ := resolve(t, `{"host_id": "file", "top_k": 7, "mode": "auto", "share_skills": true}`, settings.Sources{
		Env:   []string{"SKILLSEARCH_HOST_ID=env", "SKILLSEARCH_MODE=On_Demand", "SKILLSEARCH_SHARE_SKILLS=OFF"},
		Flags: settings.Layer{HostID: "flag"},
	})
	if s.HostID != "flag" || s.Mode != settings.ModeOnDemand || s.TopK != 7 || s.Joined() {
		t.Errorf("got %+v", s)
	}
}

func TestAProgramsOwnConfigurationReplacesTheFile(t *testing.T) {
	s, home := resolve(t, `{"top_k": 7}`, settings.Sources{Config: &settings.Layer{SkillsDirs: []string{"skills", "~/more"}}})
	want := []string{filepath.Join(home, "work", "skills"), filepath.Join(home, "more")}
	if s.TopK != 2 || !reflect.DeepEqual(s.SkillsDirs, want) {
		t.Errorf("top-k %d, directories %q", s.TopK, s.SkillsDirs)
	}
}

func TestAnEmptyListOfDirectoriesDoesNotJoin(t *testing.T) {
	if s, _ := resolve(t, `{"skills_dirs": []}`, settings.Sources{}); s.Joined() || s.OwnDir() != "" {
		t.Errorf("got %+v", s)
	}
}

func TestWithoutAHomeNothingPointsIntoTheProject(t *testing.T) {
	s := settings.Resolve(settings.Sources{Dir: t.TempDir()})
	if s.Root+s.CacheDir+s.OwnDir()+s.DSHSkills+s.AgentsSkills != "" || s.Joined() {
		t.Errorf("got %+v", s)
	}
}

func TestConfigurationAsPeopleTypeIt(t *testing.T) {
	for name, config := range map[string]string{
		"camel case":       `{"topK": 5, "shareSkills": false, "skillsDirs": ["~/a", "~/b"]}`,
		"values as text":   `{"top_k": " 5 ", "share_skills": "No", "skills_dirs": "~/a, ~/b", "mode": null}`,
		"Windows, relaxed": "\ufeff{\r\n// mine\r\n\"top-k\": 5.0, \"share_skills\": 0, \"skills_dirs\": [\"~/a\", \"~/b\",], \"_note\": \"x\",\r\n}",
	} {
		s, home := resolve(t, config, settings.Sources{})
		want := []string{filepath.Join(home, "a"), filepath.Join(home, "b")}
		if s.TopK != 5 || s.ShareSkills || !reflect.DeepEqual(s.SkillsDirs, want) || s.Warnings != nil {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for config, want := range map[string]string{
		`{"mode": "atuo"}`:            `"atuo"`,
		`{"top_k": -1}`:               "0 or more",
		`{"top_k": "two"}`:            "whole number",
		`{"share_skills": "maybe"}`:   "true or false",
		`{"skills_dirs": 4}`:          "list of paths",
		`{"hub_endpont": "http://x"}`: `"hub_endpont"`,
		`{"topK": 2, "top_k": 2}`:     "same setting",
		"{\n\"top_k\" 3}":             "line 2",
	} {
		s, _ := resolve(t, config, settings.Sources{})
		if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], want) || s.TopK != 2 || s.Mode != settings.ModeUnset {
			t.Errorf("%s: want one warning with %s and the defaults, got %+v", config, want, s)
		}
		if s.ConfigUnreadable != (want == "line 2") {
			t.Errorf("%s: unreadable is %t", config, s.ConfigUnreadable)
		}
	}
}

func TestAMistypedSkillsFlagIsNamed(t *testing.T) {
	s, _ := resolve(t, "", settings.Sources{Flags: settings.Layer{ExplicitDirs: []string{"~", "skils"}}})
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "skils, which does not exist") {
		t.Errorf("got %q", s.Warnings)
	}
}
