package library

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/cachedir"
	"github.com/skillconform/skillconform/library/skill"
)

// refusals remembers what a bundle said of itself when that kept it from being served. Otherwise each matching
// turn would download it to find out again. The verdict is not kept, since the user may add what was missing.
type refusals struct{ dir cachedir.Dir }

// refusalLife is for a catalogue that mends a bundle under the same version.
const refusalLife = time.Hour

func refusalsIn(cacheDir string) refusals {
	if cacheDir == "" {
		return refusals{}
	}
	return refusals{cachedir.Dir(filepath.Join(cacheDir, "refused"))}
}

// bundleFacts is as much of a skill file as decides whether it can be served.
type bundleFacts struct {
	Name           string    `json:"name"`
	ModelInvocable bool      `json:"model_invocable"`
	Requires       []string  `json:"requires"`
	Seen           time.Time `json:"seen"`
}

func refusalName(offer install.Offer) string { return install.Digest(fmt.Sprintf("%q", offer)) }

func (r refusals) add(offer install.Offer, file *skill.Skill) {
	facts := bundleFacts{file.Name, file.ModelInvocable, file.Requires, time.Now()}
	if r.dir.Write(refusalName(offer), func(out io.Writer) error { return json.NewEncoder(out).Encode(facts) }) == nil {
		r.dir.Prune()
	}
}

// inform returns the hit with what is remembered of its bundle, if anything is.
func (r refusals) inform(c candidate) candidate {
	file, _, err := r.dir.Open(refusalName(c.hit.Offer))
	if err != nil {
		return c
	}
	defer file.Close()
	var facts bundleFacts
	if json.NewDecoder(file).Decode(&facts) == nil && time.Since(facts.Seen).Abs() < refusalLife {
		c.Name, c.ModelInvocable, c.Requires = facts.Name, facts.ModelInvocable, facts.Requires
	}
	return c
}
