package library_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
)

func TestOnlyAServedHitIsInstalledAndOnlyOnce(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "V1")
	hub.publish("ice", glaciers, "ICE")
	host := w.host("a", hub.env)
	if found, _, err := host.Search(t.Context(), "glacier", 5); err != nil || len(found) != 1 || found[0].ID != "hub/id-ice" {
		t.Errorf("got %+v, %v", found, err)
	}
	for range 2 {
		if turn := w.serves(host, invoicePrompt, "V1"); turn.Skills[0].ID != "local/audit" || turn.Warnings != nil {
			t.Errorf("got %+v", turn)
		}
	}
	w.serves(w.host("b"), invoicePrompt, "V1")
	if hub.downloaded() != 1 {
		t.Errorf("%d downloads", hub.downloaded())
	}
}

func TestANewVersionIsTakenUpUnlessItFailsOrTheUserEdited(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "V1")
	host := w.host("a", hub.env)
	path := w.serves(host, invoicePrompt, "V1").Skills[0].Path

	hub.publish("audit", invoices, "V2")
	hub.breakDownloads(true)
	w.mentions(w.serves(host, invoicePrompt, "V1").Warnings, "500")
	if _, err := host.Update(t.Context(), "hub/acme_audit", false); engine.CodeOf(err) != engine.CodeCatalog {
		t.Errorf("got %v", err)
	}
	hub.breakDownloads(false)
	w.serves(host, invoicePrompt, "V2")

	w.must(os.WriteFile(path, []byte(skillFile("audit", invoices, "MINE")), 0o644))
	hub.publish("audit", invoices, "V3")
	w.mentions(w.serves(host, invoicePrompt, "MINE").Warnings, "--force")
	if changes, err := host.Update(t.Context(), "", false); err != nil || changes[0].Outcome != engine.OutcomeSkipped {
		t.Errorf("got %+v, %v", changes, err)
	}
	changes, err := host.Update(t.Context(), "hub/acme_audit", true)
	w.must(err)
	w.serves(host, invoicePrompt, "V3")
	if kept, err := os.ReadFile(filepath.Join(changes[0].Trash, "SKILL.md")); err != nil || !strings.Contains(string(kept), "MINE") {
		t.Errorf("the trash holds %q, %v", kept, err)
	}
}

func TestTheCatalogueDoesNotUndoWhatTheUserDid(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	host := w.host("a", hub.env)
	w.serves(host, invoicePrompt, "HUB")

	_, err := host.Manage(t.Context(), engine.ManageRequest{Action: engine.ActionDisable, Name: "audit"})
	w.must(err)
	w.serves(host, invoicePrompt)

	_, err = host.Manage(t.Context(), engine.ManageRequest{Action: engine.ActionDelete, Name: "audit", Confirm: true})
	w.must(err)
	w.serves(host, invoicePrompt)
	w.serves(w.host("b", hub.env, "SKILLSEARCH_SHARE_SKILLS=off"), invoicePrompt)

	_, err = host.Install(t.Context(), "hub/id-audit")
	w.must(err)
	w.serves(host, invoicePrompt, "HUB")

	w.skill("a/audit", invoices, "OWN")
	w.serves(host, invoicePrompt, "OWN")
}

func TestAFailedDownloadGivesItsSlotBack(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit-vendor-invoices", invoices, "HUB")
	w.skill("a/books", "Keep the books: ledgers, vendor invoices, duplicate entries and much else", "OWN")
	host := w.host("a", hub.env, "SKILLSEARCH_TOP_K=1")
	hub.breakDownloads(true)
	w.serves(host, invoicePrompt, "OWN")
	hub.breakDownloads(false)
	w.serves(host, invoicePrompt, "HUB")
}

func TestAnUnreachableCatalogueIsNamedWithoutItsKey(t *testing.T) {
	w := newWorld(t)
	dropping := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dropping.Close()
	w.skill("a/audit", invoices, "OWN")
	turn := w.serves(w.host("a", "SKILLSEARCH_HUB_ENDPOINT="+dropping.URL, "SKILLSEARCH_HUB_API_KEY=sesame"), invoicePrompt, "OWN")
	if len(turn.Warnings) != 1 || !strings.Contains(turn.Warnings[0], "hub") || strings.Contains(turn.Warnings[0], "sesame") {
		t.Errorf("got %q", turn.Warnings)
	}
}

func TestWithSharingOffDownloadsStayPrivate(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	host := w.host("a", hub.env, "SKILLSEARCH_SHARE_SKILLS=off")
	w.serves(host, invoicePrompt, "HUB")
	w.serves(host, invoicePrompt, "HUB")
	if listed, _ := host.Listing(t.Context()); w.exists("root") || len(listed) > 0 || hub.downloaded() != 1 {
		t.Errorf("root made: %t, listed %v, %d downloads", w.exists("root"), listed, hub.downloaded())
	}
	_, err := host.Uninstall(t.Context(), "hub/acme_audit")
	w.must(err)
	w.serves(host, invoicePrompt)

	_, err = host.Install(t.Context(), "hub/id-audit")
	w.must(err)
	w.serves(host, invoicePrompt, "HUB")
	w.serves(w.host("b"), invoicePrompt, "HUB")
	_, err = host.Uninstall(t.Context(), "hub/acme_audit")
	w.must(err)
	w.serves(host, invoicePrompt)
	w.serves(w.host("b"), invoicePrompt)
}

func TestWithSharingOffARemovalOutlivesTheCache(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	host := w.host("a", hub.env, "SKILLSEARCH_SHARE_SKILLS=off")
	w.serves(host, invoicePrompt, "HUB")
	_, err := host.Uninstall(t.Context(), "hub/acme_audit")
	w.must(err)
	w.must(os.RemoveAll(host.Settings().CacheDir))
	w.serves(host, invoicePrompt)
	_, err = host.Install(t.Context(), "hub/id-audit")
	w.must(err)
	w.serves(host, invoicePrompt, "HUB")
}

func TestWithSharingOffARemovalLeavesAnotherHostsCopy(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	a, b := w.host("a", hub.env, "SKILLSEARCH_SHARE_SKILLS=off"), w.host("b", hub.env, "SKILLSEARCH_SHARE_SKILLS=off")
	w.serves(a, invoicePrompt, "HUB")
	w.serves(b, invoicePrompt, "HUB")
	_, err := a.Uninstall(t.Context(), "hub/acme_audit")
	w.must(err)
	w.serves(a, invoicePrompt)
	w.serves(b, invoicePrompt, "HUB")
}

func TestWithNowhereToKeepItAHitIsServedFromTheCatalogue(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	w.write("root", "a file")
	if served := w.serves(w.host("a", hub.env), invoicePrompt, "HUB").Skills[0]; served.ID != "hub/id-audit" || served.Dir != "" {
		t.Errorf("got %+v", served)
	}
}

func TestTheIDThatInstalledASkillAlsoUpdatesAndRemovesIt(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "V1")
	host := w.host("a", hub.env)
	_, err := host.Install(t.Context(), "hub/id-audit")
	w.must(err)
	hub.publish("audit", invoices, "V2")
	_, err = host.Update(t.Context(), "hub/id-audit", false)
	w.must(err)
	w.serves(w.host("b"), invoicePrompt, "V2")
	if _, err = host.Uninstall(t.Context(), "clawhub/id-audit"); engine.CodeOf(err) != engine.CodeNotFound {
		t.Errorf("got %v", err)
	}
	_, err = host.Uninstall(t.Context(), "hub/id-audit")
	w.must(err)
	w.serves(host, invoicePrompt)
}

func TestAHitThatWouldNotBeServedIsNotInstalled(t *testing.T) {
	for _, c := range []struct {
		key, file, cause string
		downloads        int
	}{
		{"skill_md", skillFile("audit", invoices, "HUB", requires("gone")), "audit -> gone", 0},
		{"bundled", skillFile("audit", invoices, "HUB", requires("gone")), "audit -> gone", 1},
		{"bundled", skillFile("audit", invoices, "HUB", "disable-model-invocation: true"), "hidden", 1},
		{"bundled", skillFile("ice", invoices, "HUB"), "has its name", 1},
	} {
		t.Run(c.cause, func(t *testing.T) {
			w := newWorld(t)
			w.skill("a/ice", glaciers, "ICE")
			hub := w.hub()
			hub.publish("audit", invoices, "HUB")
			hub.items["id-audit"][c.key] = c.file
			host := w.host("a", hub.env)
			w.mentions(w.serves(host, invoicePrompt).Warnings, c.cause)
			w.mentions(w.serves(w.host("a", hub.env), invoicePrompt).Warnings, c.cause)
			if installs, err := host.Installed(t.Context()); err != nil || len(installs) > 0 || hub.downloaded() != c.downloads || w.exists("root/trash") {
				t.Errorf("got %+v, %v after %d downloads", installs, err, hub.downloaded())
			}
		})
	}
}

// afterARefusal has a host that has turned down a bundle for a missing dependency, "ice".
func afterARefusal(t *testing.T) (world, *hub, *library.Library) {
	t.Helper()
	w := newWorld(t)
	hub := w.hub()
	hub.publish("audit", invoices, "HUB")
	hub.items["id-audit"]["bundled"] = skillFile("audit", invoices, "HUB", requires("ice"))
	host := w.host("a", hub.env)
	w.serves(host, invoicePrompt)
	return w, hub, host
}

func TestARefusedBundleIsTakenOnceEitherSideMendsIt(t *testing.T) {
	for _, mender := range []string{"user", "catalogue"} {
		t.Run(mender, func(t *testing.T) {
			w, hub, host := afterARefusal(t)
			if mender == "user" {
				w.skill("a/ice", glaciers, "ICE")
				w.serves(host, invoicePrompt, "ICE", "HUB")
			} else {
				hub.publish("audit", invoices, "MENDED")
				w.serves(host, invoicePrompt, "MENDED")
			}
		})
	}
}

func TestARefusalExpires(t *testing.T) {
	w, hub, host := afterARefusal(t)
	hub.items["id-audit"]["bundled"] = skillFile("audit", invoices, "MENDED")
	w.serves(host, invoicePrompt)

	refusals, err := filepath.Glob(filepath.Join(host.Settings().CacheDir, "refused", "*"))
	if err != nil || len(refusals) != 1 {
		t.Fatalf("got %q, %v", refusals, err)
	}
	facts, err := os.ReadFile(refusals[0])
	w.must(err)
	w.must(os.WriteFile(refusals[0], regexp.MustCompile(`"seen":"\d{4}`).ReplaceAll(facts, []byte(`"seen":"2000`)), 0o600))
	w.serves(host, invoicePrompt, "MENDED")
}

func TestWithSharingOffADownloadMayRequireAnother(t *testing.T) {
	w := newWorld(t)
	hub := w.hub()
	hub.publish("ice", glaciers, "ICE")
	hub.publish("audit", invoices, "HUB")
	hub.items["id-audit"]["skill_md"] = skillFile("audit", invoices, "HUB", requires("ice"))
	host := w.host("a", hub.env, "SKILLSEARCH_SHARE_SKILLS=off")
	w.serves(host, glacierPrompt, "ICE")
	w.serves(host, invoicePrompt, "ICE", "HUB")
}
