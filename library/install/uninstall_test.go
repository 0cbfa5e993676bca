package install

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestUninstallAppendsToTheLogAndLeavesNoFolder(t *testing.T) {
	earlier := "\uFEFF{\"origin\": \"hub/other\"}\r\nnonsense\n" + strings.Repeat("x", 3*maxLogLine) + "\n{\"origin\": \"cut"
	record := regexp.MustCompile(`^\n\{"origin":"hub/pdf-tables","skill_version":"1","installed_at":"2027-01-02T15:11:22\+00:00","removed_at":"[-\dT:]{19}\+00:00"\}\n$`)
	for _, dir := range []string{folderName, folderName + "/wrapper"} {
		store := quickStore(t.TempDir())
		log := filepath.Join(store.Root(), LogName)
		disktest.Write(t, log, earlier)
		plantForeign(t, store, dir)
		result, err := store.Uninstall(t.Context(), " hub / pdf-tables ")
		if err != nil || len(result.Trashed) != 1 || disktest.Names(store.SkillsDir()) != nil {
			t.Errorf("%s: got %+v, %v", dir, result, err)
		}
		if added, kept := strings.CutPrefix(disktest.Read(t, log), earlier); !kept || !record.MatchString(added) {
			t.Errorf("%s: the log gained %.300q", dir, added)
		}
		for _, offer := range []Offer{offerOf("2"), {Source: SourceHub, Slug: "other"}} {
			if _, err := store.Keep(t.Context(), offer, noDownload); !errors.Is(err, ErrUninstalled) {
				t.Errorf("%s: got %v", offer.Origin(), err)
			}
		}
	}
}

func TestUninstallOfNothingLeavesNoTrace(t *testing.T) {
	store := New(t.TempDir())
	if _, err := store.Uninstall(t.Context(), origin); !errors.Is(err, ErrNotInstalled) || disktest.Names(store.Root()) != nil {
		t.Errorf("got %v and %q", err, disktest.Names(store.Root()))
	}
}

func TestWhatIsNoInstallIsNotListed(t *testing.T) {
	store := quickStore(t.TempDir())
	for _, dir := range []string{
		folderName + ".incoming-1", folderName + ".retiring-1/wrapper", folderName + ".removing-1", "wrapper/a.incoming-1",
		"two/levels/down", "skill/example", "category/copy",
	} {
		plantForeign(t, store, dir)
	}
	for _, path := range []string{"skill/SKILL.md", "category/mine/SKILL.md", "flat.md", "broken/" + MarkerName} {
		disktest.Write(t, filepath.Join(store.SkillsDir(), path), "by hand")
	}
	if installs, err := store.List(); err != nil || len(installs) > 0 {
		t.Errorf("got %+v, %v", installs, err)
	}
}

func TestUninstallOfALinkSparesItsTarget(t *testing.T) {
	elsewhere, store := storeWith(t, "1"), quickStore(t.TempDir())
	disktest.Must(t, os.Mkdir(store.SkillsDir(), 0o755))
	disktest.Must(t, os.Symlink(elsewhere.folder(), store.folder()))
	_, err := store.Uninstall(t.Context(), origin)
	if err != nil || exists(store.folder()) {
		t.Errorf("got %v", err)
	}
	wantTree(t, elsewhere.folder(), release("1"))
}

func TestMendTrashesOnlyWhatWasAbandoned(t *testing.T) {
	store, old := storeWith(t, "1"), time.Now().Add(-2*abandonedAfter)
	for _, dir := range []string{"old.retiring-1", "fresh.incoming-1", "copy"} {
		plantForeign(t, store, dir)
	}
	disktest.Must(t, os.Chtimes(filepath.Join(store.SkillsDir(), "old.retiring-1"), old, old))
	disktest.Write(t, filepath.Join(store.SkillsDir(), "broken", MarkerName), "{")
	disktest.Write(t, filepath.Join(store.workFolder().scratch(), "half"), "")
	if problems := store.Diagnose(); len(problems) != 5 {
		t.Errorf("got %+v", problems)
	}
	trashed, err := store.Mend()
	if err != nil || len(trashed) != 1 || filepath.Base(trashed[0]) != "old.retiring-1" {
		t.Fatalf("got %q, %v", trashed, err)
	}
	wantTree(t, trashed[0], release("1"))
	if left := store.Diagnose(); len(left) != 3 || left[0].Fixable || left[1].Fixable || left[2].Fixable {
		t.Errorf("left %+v", left)
	}
}
