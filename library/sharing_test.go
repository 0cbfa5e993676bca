package library_test

import (
	"testing"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/settings"
)

func TestAResidentHostFollowsTheRegistry(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "A")
	a, b := w.host("a"), w.host("b")
	w.serves(b, invoicePrompt)
	w.serves(a, invoicePrompt, "A")
	if turn := w.serves(b, invoicePrompt, "A"); turn.Skills[0].Level != engine.LevelOtherHosts || turn.Warnings != nil {
		t.Errorf("got %+v", turn)
	}
	w.must(b.ChangeHost(t.Context(), engine.HostDisable, "a"))
	w.serves(a, invoicePrompt, "A")
	w.serves(b, invoicePrompt)

	w.must(b.ChangeHost(t.Context(), engine.HostRemove, "a"))
	w.serves(a, invoicePrompt, "A")
	w.serves(b, invoicePrompt, "A")
}

func TestWithSharingOffAHostReadsOnlyItsOwn(t *testing.T) {
	w := newWorld(t)
	w.skill("a/audit", invoices, "OWN")
	w.skill("root/skills/ice", glaciers, "SHARED")
	alone := w.host("a", "SKILLSEARCH_SHARE_SKILLS=off")
	w.serves(alone, invoicePrompt, "OWN")
	w.serves(alone, glacierPrompt)
	if w.exists("root/registry.json") {
		t.Error("it registered")
	}

	w.serves(w.host("a"), glacierPrompt, "SHARED")
	hosts, err := alone.Hosts(t.Context())
	w.must(err)
	w.mentions([]string{hosts[0].Note}, "still shares")
}

func TestAnUnreadableConfigurationDoesNotRegister(t *testing.T) {
	w := newWorld(t)
	w.write("root/config.json", `{"share_skills": false oops}`)
	w.skill("root/skills/ice", glaciers, "SHARED")
	env := []string{"HOME=" + w.home, "USERPROFILE=" + w.home, "SKILLSEARCH_HOME=~/root"}
	w.serves(library.Open(settings.Resolve(settings.Sources{Env: env, Dir: w.home})), glacierPrompt, "SHARED")
	if w.exists("root/registry.json") {
		t.Error("it registered against what the file may say")
	}
}

func TestNothingBrokenCostsATurn(t *testing.T) {
	for _, broken := range []string{"root", "root/registry.json", "root/skills", "root/uninstalled.log/x", ".cache", "a/bad/SKILL.md"} {
		t.Run(broken, func(t *testing.T) {
			w := newWorld(t)
			w.skill("a/audit", invoices, "OWN")
			w.write(broken, "\x00{")
			w.answers(w.host("a", w.hub().env), engine.TurnRequest{Prompt: invoicePrompt, Session: "s"}, "OWN")
		})
	}
}

func TestTheLowestRankWins(t *testing.T) {
	w := newWorld(t)
	w.write("repo/.git", "gitdir: elsewhere")
	host := w.host("a")
	for _, next := range []struct {
		dir   string
		level engine.Level
	}{
		{"root/skills", engine.LevelShared}, {".agents/skills", engine.LevelUser}, {".config/agent/skills", engine.LevelUser},
		{".dsh/skills", engine.LevelUser}, {"a", engine.LevelConfigured}, {"repo/.agents/skills", engine.LevelProject},
		{"repo/sub/skills", engine.LevelProject}, {"repo/.dsh/skills", engine.LevelProject},
	} {
		w.skill(next.dir+"/audit", invoices, next.dir)
		turn := w.answers(host, engine.TurnRequest{Prompt: invoicePrompt, Dir: w.path("repo/sub")}, next.dir)
		if turn.Skills[0].Level != next.level {
			t.Errorf("%s has the level %q", next.dir, turn.Skills[0].Level)
		}
	}
	if turn := w.answers(host, engine.TurnRequest{Prompt: invoicePrompt, Dir: w.home}, "a"); turn.Skills[0].Level != engine.LevelConfigured {
		t.Errorf("in the home directory the level is %q", turn.Skills[0].Level)
	}
}

func TestALinkMayNotLeaveTheProject(t *testing.T) {
	w := newWorld(t)
	w.skill("private/audit", invoices, "PRIVATE")
	w.link("work/skills/audit", "private/audit")
	w.serves(w.host("a"), invoicePrompt)
	w.link("a/audit", "private/audit")
	w.serves(w.host("a"), invoicePrompt, "PRIVATE")
}

func TestSeedingReplacesByTrackAndName(t *testing.T) {
	w := newWorld(t)
	theirs := "root/skills/" + install.FolderName("seed", "theirs") + "/audit"
	w.skill(theirs, invoices, "THEIRS")
	w.write(theirs+"/.skillsearch-origin.json", `{"source": "seed", "slug": "theirs"}`)
	host := w.host("a")
	for _, file := range []string{skillFile("audit", invoices, "OURS"), skillFile("audit", glaciers, "MEMORY", "metadata: {track: memory}")} {
		_, err := host.Seed(t.Context(), []byte(file))
		w.must(err)
	}
	w.serves(host, invoicePrompt, "OURS")
	w.serves(host, glacierPrompt, "MEMORY")
	if installs, err := host.Installed(t.Context()); err != nil || len(installs) != 2 {
		t.Errorf("got %+v, %v", installs, err)
	}
}
