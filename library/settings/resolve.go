package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// Layer is one source of settings. A blank string and a nil pointer or list are unset.
type Layer struct {
	HostID string
	// SkillsDirs may be relative or start with ~. An empty list that is not nil means "none".
	SkillsDirs   []string
	ExplicitDirs []string
	ShareSkills  *bool
	Mode         string
	TopK         *int
	DefaultScope string

	HubEndpoint        string
	HubAPIKey          string
	ClawHubEndpoint    string
	SkillHubCNEndpoint string
}

// Sources is all that settings are made from.
type Sources struct {
	// Env is the environment, in the form of os.Environ.
	Env []string
	// Dir is the absolute working directory.
	Dir string
	// Flags beat the environment.
	Flags Layer
	// Config is the program's own configuration, which the environment beats. Nil reads config.json in the root.
	Config *Layer
}

// Resolve never fails: a value that makes no sense is named in Warnings and the next source decides.
func Resolve(src Sources) Settings {
	env := environment{vars: src.Env, dir: src.Dir}
	s := env.places()
	s.HostID, s.ShareSkills, s.TopK, s.DefaultScope = DefaultHostID, true, DefaultTopK, ScopeUser

	if src.Config != nil {
		s.apply(env, "the configuration", *src.Config)
	} else if s.Root != "" {
		// The file serves every project, so its relative paths start beside it.
		s.apply(environment{vars: src.Env, dir: s.Root}, s.ConfigFile(), s.readConfig())
	}
	s.apply(env, "the environment", s.parse("the environment", env.setting, env.skillsDirs()))
	s.apply(env, "the flags", src.Flags)
	for _, dir := range s.ExplicitDirs {
		if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
			s.warn("--skills names %s, which does not exist", dir)
		}
	}
	return s
}

// parse reads a layer whose values are all text. The keys are those of config.json.
func (s *Settings) parse(from string, value func(key string) string, skillsDirs []string) Layer {
	layer := Layer{
		HostID: value("host_id"), SkillsDirs: skillsDirs, Mode: value("mode"), DefaultScope: value("default_scope"),
		HubEndpoint: value("hub_endpoint"), HubAPIKey: value("hub_api_key"),
		ClawHubEndpoint: value("clawhub_endpoint"), SkillHubCNEndpoint: value("skillhub_cn_endpoint"),
	}
	if text := value("share_skills"); text != "" {
		if on, ok := plaintext.Bool(text); ok {
			layer.ShareSkills = &on
		} else {
			s.ignore(from, "share_skills", text, "true or false")
		}
	}
	if text := value("top_k"); text != "" {
		if n, err := strconv.Atoi(strings.TrimSuffix(text, ".0")); err == nil {
			layer.TopK = &n
		} else {
			s.ignore(from, "top_k", text, "a whole number")
		}
	}
	return layer
}

func (s *Settings) apply(env environment, from string, layer Layer) {
	for _, text := range []struct {
		into  *string
		value string
	}{
		{&s.HostID, layer.HostID}, {&s.HubEndpoint, layer.HubEndpoint}, {&s.HubAPIKey, layer.HubAPIKey},
		{&s.ClawHubEndpoint, layer.ClawHubEndpoint}, {&s.SkillHubCNEndpoint, layer.SkillHubCNEndpoint},
	} {
		*text.into = cmp.Or(strings.TrimSpace(text.value), *text.into)
	}
	if layer.SkillsDirs != nil {
		s.SkillsDirs = env.paths(layer.SkillsDirs)
	}
	if layer.ExplicitDirs != nil {
		s.ExplicitDirs = env.paths(layer.ExplicitDirs)
	}
	if layer.ShareSkills != nil {
		s.ShareSkills = *layer.ShareSkills
	}
	if layer.TopK != nil {
		if *layer.TopK >= 0 {
			s.TopK = *layer.TopK
		} else {
			s.ignore(from, "top_k", strconv.Itoa(*layer.TopK), "0 or more")
		}
	}
	s.Mode = Mode(cmp.Or(s.choice(from, "mode", layer.Mode, string(ModeAuto), string(ModeOnDemand)), string(s.Mode)))
	s.DefaultScope = cmp.Or(s.choice(from, "default_scope", layer.DefaultScope, ScopeUser, ScopeProject), s.DefaultScope)
}

// choice returns the one of two words that text spells, or nothing.
func (s *Settings) choice(from, key, text, first, second string) string {
	word := strings.ToLower(strings.TrimSpace(text))
	if word != "" && word != first && word != second {
		s.ignore(from, key, text, first+" or "+second)
		return ""
	}
	return word
}

func (s *Settings) ignore(from, key, value, want string) {
	s.warn("%s %q in %s is ignored: use %s", key, value, from, want)
}

func (s *Settings) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}
