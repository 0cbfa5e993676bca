package install

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

func TestFolderNames(t *testing.T) {
	for _, vector := range [][3]string{
		{"hub", "pdf-tables", "hub__pdf-tables__987ad8e8"},
		{" hub ", " pdf-tables ", "hub__pdf-tables__987ad8e8"},
		{"hub", "中文技能", "hub________dc2b95ad"},
		{"hub", "café-export", "hub__caf_-export__b924ed89"},
		{"hub", "emoji-🚀-skill", "hub__emoji-_-skill__66f4d836"},
		{"hub", "../../etc", "hub__.._.._etc__58e5dd88"},
		{"hub", "", "hub__skill__78e34a61"},
		{"clawhub", "owner_name@1.2.3", "clawhub__owner_name@1.2.3__318df007"},
		{"weird source!", "ok-slug", "weird_source___ok-slug__824862ec"},
	} {
		if got := FolderName(vector[0], vector[1]); got != vector[2] {
			t.Errorf("%q: got %s", vector, got)
		}
	}
	long := strings.Repeat("é", 200)
	if a, b := FolderName(long, long+"a"), FolderName(long, long+"b"); a == b || len(a) != 40+2+120+2+8 {
		t.Errorf("long names: %s and %s", a, b)
	}
}

func TestTheWrittenMarker(t *testing.T) {
	store := quickStore(t.TempDir())
	result, err := store.Keep(t.Context(), Offer{Source: SourceClawHub, Slug: "中<&>", ID: "x"}, tree{"SKILL.md": skillText("1")}.fetch())
	disktest.Must(t, err)
	want := `^\{
  "_note": ".+",
  "version": 1,
  "origin": "clawhub/中<&>",
  "source": "clawhub",
  "slug": "中<&>",
  "skill_version": "v0",
  "sha256": "` + Digest("Recipe 1.") + `",
  "installed_at": "\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00",
  "catalog_id": "x",
  "files": \{
    "SKILL.md": "` + Digest(skillText("1")) + `"
  \}
\}
$`
	if got := disktest.Read(t, filepath.Join(result.Install.Dir, MarkerName)); !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestAMarkerNeedsOnlySourceAndSlug(t *testing.T) {
	got, err := ParseMarker([]byte("\uFEFF" + `{"source": " hub ", "slug": "a", "skill_version": 1.10, "sha256": null, "files": 3, "version": "1",}`))
	if want := (Marker{Version: 1, Origin: "hub/a", Source: "hub", Slug: "a", SkillVersion: "1.10"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []string{"", "[]", "null", `{"origin": "hub/a"}`, `{"source": "hub", "slug": {}}`} {
		if got, err := ParseMarker([]byte(bad)); err == nil {
			t.Errorf("%q gave %+v", bad, got)
		}
	}
}

// An accepted marker reads back the same, and its folder is one safe name.
func FuzzMarker(f *testing.F) {
	for _, seed := range []string{"", "{", `{"source": "hub", "slug": "../中\u0000"}`, `{"source": 1, "slug": -2e3, "origin": "a/b", "files": {"a": []}} // c`} {
		f.Add([]byte(seed))
	}
	safeName := regexp.MustCompile(`^[\w-]{1,40}__[\w.@-]{1,120}__[0-9a-f]{8}$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		marker, err := ParseMarker(data)
		if err != nil {
			return
		}
		written, err := jsonfile.Marshal(marker)
		disktest.Must(t, err)
		if again, err := ParseMarker(written); again != marker || !safeName.MatchString(FolderName(marker.Source, marker.Slug)) {
			t.Errorf("%+v became %+v (%v), in %s", marker, again, err, FolderName(marker.Source, marker.Slug))
		}
	})
}
