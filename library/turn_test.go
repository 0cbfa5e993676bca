package library_test

import (
	"testing"

	"github.com/skillconform/skillconform/library/engine"
)

func requires(names string) string { return "metadata: {requires: [" + names + "]}" }

func TestDependenciesComeFirstOnceAndBeyondTopK(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "TOP", requires("right, left"))
	w.skill("a/left", "One", "LEFT", requires("base"))
	w.skill("a/right", "Two", "RIGHT", requires("base"))
	w.skill("a/.system/base", "Three", "BASE")
	host := w.host("a", "SKILLSEARCH_TOP_K=1")
	w.serves(host, invoicePrompt, "BASE", "RIGHT", "LEFT", "TOP")
	w.serves(host, "/audit please", "BASE", "RIGHT", "LEFT", "TOP")
	w.serves(host, "/base", "BASE")
	w.serves(host, "see /base")
}

func TestABrokenChainIsShownAndTheRestIsServed(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "TOP", requires("fine, middle"))
	w.skill("a/fine", "One", "FINE")
	w.skill("a/ice", glaciers, "ICE")
	host := w.host("a")
	for last, code := range map[string]engine.Code{"audit": engine.CodeDependencyCycle, "gone": engine.CodeDependencyMissing} {
		w.skill("a/middle", "Two", "MIDDLE", requires(last))
		w.mentions(w.serves(host, invoicePrompt+" and "+glacierPrompt, "ICE").Notices, "audit -> middle -> "+last)
		if _, err := host.Load(t.Context(), "audit"); engine.CodeOf(err) != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestOnlyTheUserReachesWhatIsHiddenFromTheModel(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "TOP", requires("deploy"))
	w.skill("a/deploy", "One", "HIDDEN", "disable-model-invocation: true")
	host := w.host("a")
	w.serves(host, "/deploy", "HIDDEN")
	w.serves(host, "/audit", "HIDDEN", "TOP")
	w.mentions(w.serves(host, invoicePrompt, "TOP").Notices, "audit -> deploy")
	w.answers(host, engine.TurnRequest{Prompt: "/deploy", FromModel: true})
	w.answers(host, engine.TurnRequest{Prompt: "/audit", FromModel: true}, "TOP")

	turn := w.answers(host, engine.TurnRequest{Prompt: "/skills delete deploy --yes", FromModel: true})
	if turn.Reply != "" || !w.exists("a/deploy") {
		t.Errorf("a tool query ran the manager: %q", turn.Reply)
	}
}

func TestASkillThatIsNotUserInvocableIsOnlyRetrieved(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit-vendor-invoices", invoices, "BODY", "user-invocable: false")
	w.serves(w.host("a"), "/audit-vendor-invoices")
	w.serves(w.host("a"), invoicePrompt, "BODY")
}

func TestADependencyCountsAsSentOnlyInItsSessionAndUntilItChanges(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "TOP", requires("base"))
	w.skill("a/base", "One", "BASE")
	check := func(session, body string, want bool) []engine.Skill {
		t.Helper()
		skills := w.answers(w.host("a"), engine.TurnRequest{Prompt: "/audit", Session: session}, body, "TOP").Skills
		if skills[0].AlreadySent != want || skills[1].AlreadySent {
			t.Errorf("session %q: got %+v", session, skills)
		}
		return skills
	}
	check("../one", "BASE", false)
	w.must(w.host("a").Remember("../one", check("../one", "BASE", false)))
	check("../one", "BASE", true)
	check("two", "BASE", false)
	w.skill("a/base", "One", "EDITED")
	check("../one", "EDITED", false)
}
