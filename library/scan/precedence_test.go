//go:build unix

package scan

import (
	"testing"

	"github.com/skillconform/skillconform/library/search"
)

func TestTheLowestRankWinsAName(t *testing.T) {
	d := newTree(t)
	d.skill("first/.system/n", "n")
	d.write("first/n/SKILL.md", "")
	d.write("second/n.md", skillText("n", subject))
	d.skill("second/another", "n")
	d.skill("second/z/n", "n")
	d.skill("third/n", "n")

	s := d.scan("first", "second", "third")
	const winner = "second/z/n/SKILL.md"
	want := []string{winner, "second/another/SKILL.md < " + winner, "second/n.md < " + winner, "third/n/SKILL.md < " + winner, "first/.system/n/SKILL.md < " + winner}
	d.want("by name", d.files(s.ByName("n")), want...)
	d.want("files", d.files(s.Files()), want...)
	d.want("served", d.served(s, subject), winner)
	all := s.Diagnostics()
	if last := all[len(all)-1]; last.Kind != Shadowed || last.Level != "third" || *last.Winner != (Place{d.path(winner), "second"}) {
		t.Errorf("got %+v", last)
	}
}

func TestADisabledWinnerStillWins(t *testing.T) {
	d := newTree(t)
	d.skill("first/n", "n", "disable-model-invocation: true")
	d.skill("second/n", "n")
	d.skill("second/other", "other")
	d.want("served", d.served(d.scan("first", "second"), subject), "second/other/SKILL.md")
}

func TestOriginsCollapseBeforeNamesShadow(t *testing.T) {
	d := newTree(t)
	d.skill("own/copy", "renamed")
	d.marker("own/copy", "one")
	d.skill("shared/one", "n")
	d.marker("shared/one", "one")
	d.skill("shared/two/wrapper", "n")
	d.marker("shared/two", "two")
	d.skill("shared/three/wrapper", "n")
	d.marker("shared/three/wrapper", "three")
	d.skill("shared/x/too/deep", "n")
	d.marker("shared/x/too/deep", "deep")

	s := d.scan("own", "shared")
	d.want("served", d.served(s, subject), "own/copy/SKILL.md", "shared/three/wrapper/SKILL.md", "shared/two/wrapper/SKILL.md")
	d.want("by name", d.files(s.ByName("n")), "shared/three/wrapper/SKILL.md", "shared/two/wrapper/SKILL.md",
		"shared/one/SKILL.md < own/copy/SKILL.md", "shared/x/too/deep/SKILL.md < shared/three/wrapper/SKILL.md")
	for origin, want := range map[string]string{"hub/one": "own/copy", "hub/two": "shared/two", "hub/three": "shared/three", "hub/deep": ""} {
		if e, found := s.ByOrigin(origin); d.short(e.InstallDir) != want || found != (want != "") {
			t.Errorf("%s is installed in %q; want %q", origin, e.InstallDir, want)
		}
	}
}

func TestAMarkerThatComesLaterIsSeen(t *testing.T) {
	d := newTree(t)
	d.skill("own/copy", "renamed")
	d.skill("shared/one", "n")
	d.want("before", d.served(d.scan("own", "shared"), subject), "own/copy/SKILL.md", "shared/one/SKILL.md")
	d.marker("own/copy", "one")
	d.marker("shared/one", "one")
	d.want("after", d.served(d.scan("own", "shared"), subject), "own/copy/SKILL.md")
}

func TestMemoriesLeaveASlotForASkill(t *testing.T) {
	d := newTree(t)
	for _, name := range []string{"m1", "m2", "m3"} {
		d.write("root/"+name+"/SKILL.md", skillText(name, subject+" for Brightwater Marina quarterly", "metadata: {track: memory}"))
	}
	d.skill("root/s", "s")
	var names []string
	for _, hit := range d.scan("root").Search(search.Query{Text: subject + " for Brightwater Marina quarterly", Limit: 2}) {
		names = append(names, hit.Name)
	}
	d.want("hits", names, "m1", "s")
}
