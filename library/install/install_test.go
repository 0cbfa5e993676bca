package install

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestAnUnchangedSkillCostsNoDownloadAndNoWrite(t *testing.T) {
	store := quickStore(t.TempDir())
	offer := Offer{Source: SourceHub, Slug: "pdf-tables", SHA256: Digest("a skill_md unlike the file")}
	_, err := store.Keep(t.Context(), offer, release("1").fetch())
	disktest.Must(t, err)
	store.files = &disktest.Faulty{Before: func(step, path string) { t.Errorf("%s %s", step, path) }}
	if result, err := store.Keep(t.Context(), offer, noDownload); err != nil || result.Outcome != Unchanged || result.Install.Dir != store.folder() {
		t.Errorf("got %+v, %v", result, err)
	}
	if trashed, err := store.Recover(); err != nil || trashed != nil {
		t.Errorf("got %q, %v", trashed, err)
	}
	offer.SHA256 = Digest("another skill_md")
	if status, _, err := store.Status(offer); status != Outdated {
		t.Errorf("a changed skill_md: %v, %v", status, err)
	}
}

func TestAnUpdateKeepsNoFileOfTheOldVersion(t *testing.T) {
	store := storeWith(t, "1")
	disktest.Write(t, filepath.Join(store.folder(), "scripts", "__pycache__", "a.pyc"), "litter")
	disktest.Write(t, filepath.Join(store.folder(), ".DS_Store"), "litter")
	if result := keep(t, store, "2"); result.Outcome != Updated || exists(store.TrashDir()) {
		t.Errorf("got %+v", result)
	}
	wantTree(t, store.folder(), release("2"))
	wantTidy(t, store)
}

func TestAFailedDownloadLeavesTheOldVersion(t *testing.T) {
	store := storeWith(t, "1")
	if _, err := store.Update(t.Context(), offerOf("2"), noDownload, true); err == nil {
		t.Error("no error")
	}
	wantTree(t, store.folder(), release("1"))
	wantTidy(t, store)
}

func TestTheUsersWorkIsNeverDestroyed(t *testing.T) {
	write := func(t *testing.T, path string) { disktest.Write(t, path, "mine") }
	for name, edit := range map[string]func(*testing.T, string){
		"SKILL.md":     write,
		"notes/new.md": write,
		"link":         func(t *testing.T, path string) { disktest.Must(t, os.Symlink("SKILL.md", path)) },
		"scripts/1.sh": func(t *testing.T, path string) { disktest.Must(t, os.Remove(path)) },
	} {
		store := storeWith(t, "1")
		edit(t, filepath.Join(store.folder(), name))
		edited := readTree(store.folder())
		if _, err := store.Update(t.Context(), offerOf("2"), noDownload, false); !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
		result, err := store.Update(t.Context(), offerOf("2"), release("2").fetch(), true)
		if err != nil || len(result.Trashed) != 1 {
			t.Fatalf("%s: got %+v, %v", name, result, err)
		}
		wantTree(t, result.Trashed[0], edited)
		wantTree(t, store.folder(), release("2"))
	}
}

func TestAnEditAtTheLastMomentGoesToTheTrash(t *testing.T) {
	store := storeWith(t, "1")
	store.files = &disktest.Faulty{Before: func(step, _ string) {
		if step == "sync" {
			disktest.Write(t, filepath.Join(store.folder(), "late.md"), "mine")
		}
	}}
	result := keep(t, store, "2")
	if len(result.Trashed) != 1 {
		t.Fatalf("got %+v", result)
	}
	wantTree(t, result.Trashed[0], release("1").with("late.md", "mine"))
}

func TestAnotherHostsInstallIsJudgedByTimesAndKeptInTheTrash(t *testing.T) {
	for _, dir := range []string{folderName, folderName + "/wrapper", "renamed"} {
		store := quickStore(t.TempDir())
		plantForeign(t, store, dir)
		folder := filepath.Join(store.SkillsDir(), strings.TrimSuffix(dir, "/wrapper"))
		if result, err := store.Keep(t.Context(), offerOf("1"), noDownload); err != nil || result.Install.Dir != filepath.Join(store.SkillsDir(), dir) {
			t.Errorf("%s: got %+v, %v", dir, result, err)
		}
		added := filepath.Join(store.SkillsDir(), dir, "new.md")
		disktest.Write(t, added, "mine")
		if _, err := store.Keep(t.Context(), offerOf("2"), noDownload); !errors.Is(err, ErrEdited) {
			t.Errorf("%s: got %v", dir, err)
		}
		disktest.Must(t, os.Remove(added))
		if result := keep(t, store, "2"); len(result.Trashed) != 1 || len(disktest.Names(store.SkillsDir())) != 1 {
			t.Errorf("%s: got %+v", dir, result)
		}
		wantTree(t, folder, release("2"))
	}
}

func TestADifferentSkillOfTheSameOriginNeverReplacesIt(t *testing.T) {
	store, other := storeWith(t, "1"), offerOf("2")
	other.ID = "id-2"
	if _, err := store.Install(t.Context(), other, release("2").fetch(), true); !errors.Is(err, ErrConflict) {
		t.Errorf("got %v", err)
	}
	wantTree(t, store.folder(), release("1"))
}

func TestAFolderWithoutAMarkerIsTheUsersUnlessEmpty(t *testing.T) {
	store := storeWith(t, "1")
	disktest.Must(t, os.Remove(filepath.Join(store.folder(), MarkerName)))
	if _, err := store.Keep(t.Context(), offerOf("2"), noDownload); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
	for name := range release("1") {
		disktest.Must(t, os.Remove(filepath.Join(store.folder(), name)))
	}
	if result := keep(t, store, "2"); result.Outcome != Added || result.Trashed != nil {
		t.Errorf("got %+v", result)
	}
}

func TestSeedingComparesContents(t *testing.T) {
	store, offer := quickStore(t.TempDir()), Offer{Source: SourceSeed, Slug: "guide"}
	var outcomes []Outcome
	for _, version := range []string{"1", "1", "2"} {
		result, err := store.Install(t.Context(), offer, release(version).fetch(), false)
		disktest.Must(t, err)
		wantTree(t, result.Install.Dir, release(version))
		outcomes = append(outcomes, result.Outcome)
	}
	if !slices.Equal(outcomes, []Outcome{Added, Unchanged, Updated}) {
		t.Errorf("got %q", outcomes)
	}
	disktest.Write(t, filepath.Join(store.SkillsDir(), FolderName(SourceSeed, "guide"), "SKILL.md"), "mine")
	if _, err := store.Install(t.Context(), offer, release("3").fetch(), false); !errors.Is(err, ErrEdited) {
		t.Errorf("got %v", err)
	}
}

func TestOffersThatCouldNeverBeServedAreRefused(t *testing.T) {
	store := New(filepath.Join(t.TempDir(), "root"))
	for _, offer := range []Offer{{Source: "hub"}, {Slug: "a"}, {Source: "hub", Slug: "\xff"}, {Source: "hub", Slug: "mail.incoming-rules"}} {
		if _, err := store.Install(context.Background(), offer, release("1").fetch(), false); err == nil || exists(store.Root()) {
			t.Errorf("%+v: got %v", offer, err)
		}
	}
}
