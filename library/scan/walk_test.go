//go:build unix

package scan

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/skill"
)

func TestWhereSkillsAreFound(t *testing.T) {
	d := newTree(t)
	for _, folder := range []string{
		"", "a", "a/inner", "1/2/3/4/5/6", "1/2/3/4/5/x/7", ".system/s", ".git/g", "node_modules/n", "c/venv/v", "c/__pycache__",
		"w.incoming-1", "w.retiring-1/wrapped", "w.removing-1",
	} {
		d.skill("root/"+folder, "in-"+folder)
	}
	d.write("root/c/lower/skill.md", skillText("lower", subject))
	d.write("root/flat.md", "---\ndescription: "+subject+"\n---\n")
	d.write("root/c/deep-flat.md", skillText("deep-flat", subject))
	d.write("root/README.md", "# About\n")
	d.write("root/assets/images/logo.txt", "")

	s := d.scan("root")
	d.want("files", d.files(s.Files()),
		"root/c/lower/skill.md", "root/a/SKILL.md", "root/1/2/3/4/5/6/SKILL.md", "root/flat.md", "root/SKILL.md", "root/.system/s/SKILL.md")
	d.wantDiagnostics(s.Diagnostics(),
		"ignored root/.git: hidden", "ignored root/1/2/3/4/5/x: no SKILL.md", "ignored root/1/2/3/4/5/x/7: limit of 6",
		"ignored root/README.md: without frontmatter", "ignored root/assets: no SKILL.md", "ignored root/c/__pycache__: packages",
		"ignored root/c/venv: packages", "repaired root/flat.md: no name", "ignored root/node_modules: packages",
		"ignored root/w.incoming-1: work folder", "ignored root/w.removing-1: work folder", "ignored root/w.retiring-1: work folder")
	if e := s.ByName("in-.system/s")[0]; e.Rank != SystemRank || e.Level != SystemLevel {
		t.Errorf("a system skill has rank %d and level %s", e.Rank, e.Level)
	}
	if e := s.ByName("flat")[0]; !e.Flat {
		t.Errorf("got %+v", e)
	}
}

func TestLinksLeadToEachSkillOnce(t *testing.T) {
	d := newTree(t)
	d.skill("real/category/a", "a")
	d.write("real/nameless/SKILL.md", "Nameless.")
	d.skill("store/b", "b")
	d.skill("store/c", "c")
	d.skill("sibling/never", "never")
	d.link("root", "real")
	d.link("real/alias", "nameless")
	d.link("real/b", "../store/b")
	d.link("real/c/SKILL.md", "../../store/c/SKILL.md")
	d.link("real/again", "category")
	d.link("real/category/loop", "..")
	d.link("real/up", "..")
	d.link("real/self", "self")
	d.link("real/gone", "nowhere")

	s := d.scan("root", "real", "missing", "real/category")
	d.want("files", d.files(s.Files()), "root/nameless/SKILL.md", "root/category/a/SKILL.md", "root/b/SKILL.md", "root/c/SKILL.md")
	d.want("served", d.served(s, subject), "root/b/SKILL.md", "root/c/SKILL.md", "root/category/a/SKILL.md")
	d.wantDiagnostics(s.Diagnostics(),
		"ignored real/category/loop: loop", "ignored root/again: read already", "ignored root/category/loop: read already", "ignored root/gone: leads nowhere",
		"repaired root/nameless/SKILL.md: no frontmatter", "ignored root/self: leads nowhere", "ignored root/up: loop")
	if roots := s.Roots(); roots[1].SameAs != d.path("root") || roots[2].Exists || roots[2].Problem != "" {
		t.Errorf("got %+v", roots)
	}
}

func TestLinksMayNotLeaveAProject(t *testing.T) {
	d := newTree(t)
	d.skill("outside/a", "a")
	d.skill("project/docs/b", "b")
	d.link("project/skills/a", "../../outside/a")
	d.link("project/skills/b", "../via/b")
	d.link("project/via", "docs")
	d.link("project/skills/file/SKILL.md", "../../../outside/a/SKILL.md")
	d.link("project/skills/flat.md", "../../outside/a/SKILL.md")
	d.link("project/.dsh", "../outside")
	roots := d.roots("project/skills", "project/.dsh")
	for i := range roots {
		roots[i].Project = d.path("project")
	}
	s := d.scanner().Scan(roots)
	d.want("files", d.files(s.Files()), "project/skills/b/SKILL.md")
	d.wantDiagnostics(s.Diagnostics(), "ignored project/.dsh: out of the project", "ignored project/skills/a: out of the project",
		"ignored project/skills/file/SKILL.md: out of the project", "ignored project/skills/flat.md: out of the project")
	d.wantDiagnostics(s.Problems())

	// The skill leaves the project although neither it nor the root changes.
	d.must(os.Rename(d.path("project/docs"), d.path("moved")))
	d.link("project/docs", "../moved")
	d.want("after the move", d.files(d.scanner().Scan(roots).Files()))

	configured := []Root{roots[0], {Rank: 300, Dir: d.path("project/skills")}}
	d.want("as the host's own", d.served(d.scanner().Scan(configured), subject), "project/skills/a/SKILL.md", "project/skills/b/SKILL.md")
}

func TestABadFileCostsNoOther(t *testing.T) {
	d := newTree(t)
	d.skill("root/good", "good")
	d.write("root/binary/SKILL.md", "\x00\x01")
	d.write("root/empty/SKILL.md", "")
	d.write("root/huge/SKILL.md", strings.Repeat("a", skill.MaxFileSize+1))
	d.write("root/legacy/SKILL.md", "caf\xe9")
	d.link("root/link/SKILL.md", "nowhere")
	d.must(os.Mkdir(d.path("root/pipe"), 0o755))
	d.must(syscall.Mkfifo(d.path("root/pipe/SKILL.md"), 0o644))
	d.must(syscall.Mkfifo(d.path("root/good/.skillsearch-origin.json"), 0o644))
	d.must(syscall.Mkfifo(d.path("piped-root"), 0o644))
	for range 2 {
		s := d.scan("root", "piped-root")
		d.want("served", d.served(s, subject), "root/good/SKILL.md")
		d.wantDiagnostics(s.Problems(), "unreadable piped-root: not a directory", "skipped root/binary/SKILL.md: binary", "skipped root/empty/SKILL.md: empty",
			"skipped root/huge/SKILL.md: 1 MiB", "skipped root/legacy/SKILL.md: UTF-8", "skipped root/link/SKILL.md: nowhere", "skipped root/pipe/SKILL.md: regular")
	}
}

func TestWhatMayNotBeReadIsNamedAndTakenUpLater(t *testing.T) {
	disktest.Unprivileged(t, func() {
		d := newTree(t)
		for _, folder := range []string{"root/file", "root/folder", "root/good", "shut/a"} {
			d.skill(folder, folder)
		}
		d.must(os.Mkdir(d.path("cache"), 0o500))
		d.want("with a read-only cache", d.served(d.scan("root"), subject), "root/file/SKILL.md", "root/folder/SKILL.md", "root/good/SKILL.md")
		d.must(os.Chmod(d.path("cache"), 0o700))
		d.scan("root", "shut").Files()

		chmod := func(mode os.FileMode) {
			for _, path := range []string{"root/file/SKILL.md", "root/folder", "shut"} {
				d.must(os.Chmod(d.path(path), mode))
			}
		}
		chmod(0)
		for range 2 {
			s := d.scan("root", "shut")
			d.want("served", d.served(s, subject), "root/good/SKILL.md")
			d.wantDiagnostics(s.Problems(), "skipped root/file/SKILL.md: permission", "unreadable root/folder: permission", "unreadable shut: permission")
		}
		chmod(0o700)
		d.want("later", d.served(d.scan("root", "shut"), subject), "root/file/SKILL.md", "root/folder/SKILL.md", "root/good/SKILL.md", "shut/a/SKILL.md")
	})
}

func TestTooManyFoldersAreRefusedByName(t *testing.T) {
	d := newTree(t)
	for _, folder := range []string{"root/near", "root/wide/a", "root/wide/b", "other/c"} {
		d.skill(folder, folder)
	}
	scanner := d.scanner()
	scanner.maxFolders = 3
	s := scanner.Scan(d.roots("root", "other"))
	d.want("served", d.served(s, subject), "other/c/SKILL.md", "root/near/SKILL.md")
	d.wantDiagnostics(s.Problems(), "unreadable root: limit of 3 folders")
}
