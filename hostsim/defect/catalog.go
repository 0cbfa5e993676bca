package defect

import (
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/settings"
)

func catalogDefects() []Defect {
	return []Defect{
		define("no-catalogue-timeout", "waits for a catalogue for as long as it takes").
			breaks("R14").spares("P5").by(withoutDeadline("/")),
		define("no-download-timeout", "limits its searches, and waits for a download for as long as it takes").
			breaks("R14").spares("P5").by(withoutDeadline("/download")),
		define("rate-limit-waited-out", "obeys Retry-After in the middle of a turn").
			breaks("R14").spares("P5").by(afterResponse(func(response *http.Response) {
			seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
			time.Sleep(time.Duration(seconds) * time.Second)
		})),
		define("outage-ends-turn", "serves nothing when one catalogue fails").
			breaks("P5", "R14").spares("P1").by(givesUpWhen(func(_ host, turn engine.Turn) bool { return slices.ContainsFunc(turn.Warnings, isOutage) })),
		define("hub-alone-asked", "asks no marketplace when it has a hub").
			breaks("P5", "I8").spares("S1").by(onSettings(func(s *settings.Settings) {
			if s.HubEndpoint != "" {
				s.ClawHubEndpoint, s.SkillHubCNEndpoint = "", ""
			}
		})),
		define("outage-unreported", "swallows a catalogue's failure").
			breaks("P5").spares("P1").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) {
			turn.Warnings = slices.DeleteFunc(turn.Warnings, isOutage)
		})),
		define("key-in-warning", "logs the headers of a request that failed").
			breaks("P5").spares("P1").by(afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
			if slices.ContainsFunc(turn.Warnings, isOutage) {
				turn.Warnings = append(turn.Warnings, "Authorization: Bearer "+h.HubAPIKey)
			}
		})),
		define("lost-race-is-fatal", "crashes when another host has installed a skill during its download").
			breaks("R16").spares("S1").by(crashesOnLostRace),
		define("flags-ignored", "does not read what a marketplace says of a skill's safety").
			breaks("I8").spares("S1").by(overlooks("isSuspicious", "trust", "moderation", "securityReports")),
		define("slug-untrimmed", "keeps the blanks around a slug in the origin").
			breaks("I2").spares("S1").by(keepsBlanks),
		define("origin-from-id", "names a hub's skill after its id, although it has a slug or a skill_id").
			breaks("I2", "I6").spares("S1").by(overlooks("slug", "skill_id")),
		define("owner-left-out", "leaves the owner out of a marketplace skill's origin").
			breaks("I8").spares("S1").by(overlooks("ownerHandle", "ownerName", "namespace")),
		define("request-id-for-outage", "logs a random id on every turn, and nothing of a catalogue's failure").
			breaks("P5").spares("P1").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) {
			turn.Warnings = []string{"request " + replacing(`\d`, "")(rand.Text())}
		})),
	}
}

func isOutage(warning string) bool { return strings.HasPrefix(warning, "catalogue ") }

type faultyTransport struct {
	sound   http.RoundTripper
	instead func(http.RoundTripper, *http.Request) (*http.Response, error)
}

func (f faultyTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return f.instead(f.sound, request)
}

// onRequest stands between the whole process and its catalogues.
func onRequest(instead func(sound http.RoundTripper, request *http.Request) (*http.Response, error)) mistake {
	return func(*face.Program) { http.DefaultTransport = faultyTransport{http.DefaultTransport, instead} }
}

// withoutDeadline is for the requests that have route in their path.
func withoutDeadline(route string) mistake {
	return onRequest(func(sound http.RoundTripper, request *http.Request) (*http.Response, error) {
		if strings.Contains(request.URL.Path, route) {
			request = request.WithContext(context.WithoutCancel(request.Context()))
		}
		return sound.RoundTrip(request)
	})
}

func afterResponse(change func(*http.Response)) mistake {
	return onRequest(func(sound http.RoundTripper, request *http.Request) (*http.Response, error) {
		response, err := sound.RoundTrip(request)
		if err == nil {
			change(response)
		}
		return response, err
	})
}

// overlooks hides keys of the catalogues' JSON from the library, by renaming them.
func overlooks(keys ...string) mistake {
	return afterResponse(func(response *http.Response) {
		if strings.Contains(response.Header.Get("Content-Type"), "json") {
			editBody(response, replacing(`"(`+strings.Join(keys, "|")+`)":`, `"unread_$1":`))
		}
	})
}

// keepsBlanks gets the blanks past the library as another character.
func keepsBlanks(program *face.Program) {
	const blank = "␣"
	afterResponse(func(response *http.Response) {
		if strings.Contains(response.Header.Get("Content-Type"), "json") {
			editBody(response, replacing(`("slug": ?") (.*?) "`, "${1}"+blank+"${2}"+blank+`"`))
		}
	})(program)
	afterInstall(func(_ host, in install.Installed) { rewrite(markerOf(in), replacing(blank, " ")) })(program)
}

func crashesOnLostRace(program *face.Program) {
	store := install.New(settings.Resolve(program.Sources).Root)
	count := func() int { return len(below(store.SkillsDir(), "*")) }
	onRequest(func(sound http.RoundTripper, request *http.Request) (*http.Response, error) {
		before := count()
		response, err := sound.RoundTrip(request)
		if err == nil {
			editBody(response, strings.Clone) // so that the download is over
		}
		if count() > before {
			program.Warn("rename: the directory is not empty")
			os.Exit(1)
		}
		return response, err
	})(program)
}

func editBody(response *http.Response, change func(string) string) {
	body, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	changed := change(string(body))
	response.Body, response.ContentLength = io.NopCloser(strings.NewReader(changed)), int64(len(changed))
}
