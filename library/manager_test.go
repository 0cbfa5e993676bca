package library_test

import (
	"os"
	"testing"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/manage"
	"github.com/skillconform/skillconform/library/scan"
)

func TestALinkDoesNotOpenWhatIsReadOnly(t *testing.T) {
	w := newWorld(t)
	w.skill("b/audit", invoices, "THEIRS")
	w.must(w.host("b").Register(t.Context()))
	host := w.host("a")
	refused := func(action engine.Action) {
		t.Helper()
		if _, err := host.Manage(t.Context(), engine.ManageRequest{Action: action, Name: "audit", Confirm: true}); engine.CodeOf(err) != engine.CodeReadOnly {
			t.Errorf("%s: got %v", action, err)
		}
	}
	refused(engine.ActionDisable)
	refused(engine.ActionDelete)

	w.link("a/category", "b")
	refused(engine.ActionDelete)
	w.must(os.Remove(w.path("a/category")))

	w.link("a/audit", "b/audit")
	refused(engine.ActionDisable)
	_, err := host.Manage(t.Context(), engine.ManageRequest{Action: engine.ActionDelete, Name: "audit", Confirm: true})
	w.must(err)
	if w.exists("a/audit") || !w.exists("b/audit/SKILL.md") {
		t.Error("deleting a link should remove the link alone")
	}
}

func TestCreateDoesNotFollowALinkOutOfTheProject(t *testing.T) {
	w := newWorld(t)
	w.write("outside/file", "")
	w.link("work/.dsh", "outside")
	_, err := w.host("a").Manage(t.Context(), engine.ManageRequest{Action: engine.ActionCreate, Name: "x", Description: new("y"), Scope: "project"})
	if engine.CodeOf(err) != engine.CodeReadOnly || w.exists("outside/skills") {
		t.Errorf("got %v", err)
	}
}

func TestDeletingASkillAtTheTopOfARootLeavesTheRoot(t *testing.T) {
	w := newWorld(t)
	w.write("a/SKILL.md", skillFile("top", glaciers, "TOP"))
	w.skill("a/audit", invoices, "OTHER")
	host := w.host("a")
	w.mentions([]string{w.serves(host, "/skills delete top --yes").Reply}, "Deleted top")
	w.serves(host, glacierPrompt)
	w.serves(host, invoicePrompt, "OTHER")
}

func TestDeleteRefusesAFileWhoseNameChangedSinceTheScan(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "BODY")
	snapshot := scan.New("").Scan([]scan.Root{{Dir: w.path("a")}})
	if len(snapshot.Files()) != 1 {
		t.Fatal("the skill was not found")
	}
	w.write("a/audit/SKILL.md", skillFile("renamed", invoices, "BODY"))
	_, err := manage.Manager{Skills: snapshot}.Do(t.Context(), engine.ManageRequest{Action: engine.ActionDelete, Name: "audit", Confirm: true})
	if engine.CodeOf(err) != engine.CodeChanged || !w.exists("a/audit") {
		t.Errorf("got %v", err)
	}
}

func TestEveryCallTellsOfTheTrashAndOfABrokenRegistry(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "OWN")
	w.write("root/registry.json", "{")
	host, ctx := w.host("a"), t.Context()
	for _, call := range []func() error{
		func() error { _, err := host.Listing(ctx); return err },
		func() error { _, err := host.Load(ctx, "audit"); return err },
		func() error { _, err := host.Manage(ctx, engine.ManageRequest{Action: engine.ActionRoots}); return err },
	} {
		w.skill("root/.skillsearch-work/spare/hub__left__0", glaciers, "MINE")
		w.must(call())
		warnings := host.Warnings()
		w.mentions(warnings, w.path("root/trash"))
		w.mentions(warnings, "registry cannot be read")
	}
	w.mentions(w.serves(host, "/skills").Warnings, "registry cannot be read")
	if again := host.Warnings(); again != nil {
		t.Errorf("told twice: %q", again)
	}
}
