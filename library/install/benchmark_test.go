package install

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func BenchmarkInstall(b *testing.B) {
	for _, entries := range []int{3, MaxBundleEntries} {
		b.Run(fmt.Sprint(entries, " entries"), func(b *testing.B) {
			fetch := serving(zipOf(b, manyEntries(entries)...))
			for b.Loop() {
				_, err := New(b.TempDir()).Keep(b.Context(), offerOf("1"), fetch)
				disktest.Must(b, err)
			}
		})
	}
}

func BenchmarkTenThousandInstalls(b *testing.B) {
	const count = 10_000
	store := storeWith(b, "1")
	marker := disktest.Read(b, filepath.Join(store.folder(), MarkerName))
	for at := range count - 1 {
		slug := fmt.Sprint("skill-", at)
		disktest.Write(b, filepath.Join(store.SkillsDir(), FolderName(SourceHub, slug), MarkerName), strings.ReplaceAll(marker, "pdf-tables", slug))
	}
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			if installs, err := store.List(); len(installs) != count {
				b.Fatal(len(installs), err)
			}
		}
	})
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			_, err := store.Find(origin)
			disktest.Must(b, err)
		}
	})
	b.Run("a turn with a current hit", func(b *testing.B) {
		for b.Loop() {
			_, err := store.Recover()
			disktest.Must(b, err)
			_, err = store.Keep(b.Context(), offerOf("1"), noDownload)
			disktest.Must(b, err)
		}
	})
	b.Run("status of a new hit", func(b *testing.B) {
		for b.Loop() {
			if status, _, err := store.Status(Offer{Source: SourceHub, Slug: "new"}); status != Absent || err != nil {
				b.Fatal(status, err)
			}
		}
	})
}
