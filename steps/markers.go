package steps

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) markerSteps() []definition {
	return []definition{
		define(`the install folder of {text} is named {text}`, func(name, want string) error {
			if got := filepath.Base(w.kept[w.skill(name)].Folder); got != want {
				return outcome.Fail(want, got, "the install folder has another name")
			}
			return nil
		}),
		define(`the marker of {text} is as specified`, w.markerIsAsSpecified),
		define(`the marker of {text} has the origin {text}`, func(name, want string) error {
			var m mismatches
			m.text(w.kept[w.skill(name)].Marker, "origin", want)
			return m.verdict("the marker")
		}),
		define(`the marker of {text} has only a source and a slug`, func(name string) error {
			install := w.kept[w.skill(name)]
			return w.write(filepath.Join(install.Dir, contract.MarkerFile), fmt.Sprintf(`{"source": %s, "slug": %s}`, install.Marker["source"], install.Marker["slug"]))
		}),
	}
}

// mismatches collects every difference, so that one run shows them all.
type mismatches struct{ keys, want, got []string }

func (m *mismatches) check(ok bool, object contract.Object, key, want string) {
	if !ok {
		m.keys = append(m.keys, key)
		m.want = append(m.want, key+": "+want)
		m.got = append(m.got, key+": "+orMissing(string(object[key])))
	}
}

func (m *mismatches) text(object contract.Object, key, want string) {
	m.check(object.Text(key) == want, object, key, fmt.Sprintf("%q", want))
}

func (m *mismatches) verdict(what string) error {
	if m.keys == nil {
		return nil
	}
	return outcome.Fail(strings.Join(m.want, "\n"), strings.Join(m.got, "\n"), "%s has a wrong %s", what, strings.Join(m.keys, ", "))
}

// isNow allows a minute either way: enough for any rounding, and far less than a time zone.
func (w *world) isNow(at time.Time) bool {
	return at.After(w.began.Add(-time.Minute)) && at.Before(time.Now().Add(time.Minute))
}

func (w *world) markerIsAsSpecified(name string) error {
	skill := w.skill(name)
	install, offer := w.kept[skill], skill.Offer
	marker := install.Marker

	var m mismatches
	m.check(string(marker["version"]) == "1", marker, "version", "the number 1")
	m.text(marker, "origin", offer.Origin())
	m.text(marker, "source", string(offer.Source))
	m.text(marker, "slug", offer.OriginSlug())
	m.text(marker, "skill_version", cmp.Or(offer.Version, "v0"))
	digests := markerDigests(skill)
	m.check(slices.Contains(digests, marker.Text("sha256")), marker, "sha256", digests[0])
	at, err := time.Parse(contract.TimeLayout, marker.Text("installed_at"))
	m.check(err == nil && at.Format(contract.TimeLayout) == marker.Text("installed_at") && w.isNow(at),
		marker, "installed_at", "the present in UTC, in the form "+contract.TimeLayout)
	if err := m.verdict("the marker"); err != nil {
		return err
	}
	return inStyle("the marker", install.MarkerText)
}

// markerDigests has each way to take a file "without its frontmatter, trimmed or not".
func markerDigests(skill *fixture.Skill) []string {
	if skill.Offer.Source == catalogstub.Hub {
		return []string{contract.Digest(skill.SkillMD())}
	}
	body := skill.Body()
	return []string{contract.Digest(strings.TrimSpace(body)), contract.Digest(body), contract.Digest("\n" + body), contract.Digest("\n\n" + body)}
}

func inStyle(what string, file []byte) error {
	if err := contract.CheckStyle(file); err != nil {
		return outcome.Fail("a two-space indent, a final newline, and no escape of non-ASCII text or of <, > and &", string(file), "%s %v", what, err)
	}
	return nil
}
