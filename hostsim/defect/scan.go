package defect

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/skill"
)

func scanDefects() []Defect {
	return []Defect{
		define("links-not-followed", "passes over a folder or file that is a link").
			breaks("F6").spares("P1").by(blindTo(func(_ host, s engine.Skill) bool { return isLink(s.Dir) || isLink(s.Path) })),
		define("linked-roots-refused", "refuses a root or a skills directory that is a link").
			breaks("F6").spares("P1").by(givesUpWhen(func(h host, _ engine.Turn) bool { return isLink(h.Root) || isLink(h.OwnDir()) })),
		define("links-counted-twice", "knows a folder by its path, and so reads it again through a link").
			breaks("F6").spares("P6").by(servesTwice(func(_ host, s engine.Skill) bool {
			return len(where(below(filepath.Dir(s.Dir), "*"), func(path string) bool { return sameFile(path, s.Dir) })) > 1
		})),
		define("scan-one-level", "looks only at the folders directly in its own directory").
			breaks("F7").spares("P1").by(blindTo(func(h host, s engine.Skill) bool { return inside(h.OwnDir(), filepath.Dir(s.Dir)) })),
		define("upper-case-name-only", "knows SKILL.md in that spelling alone").
			breaks("F7").spares("P1").by(blindTo(func(_ host, s engine.Skill) bool { return filepath.Base(s.Path) != skill.FileName })),
		define("every-folder-scanned", "also scans .git, node_modules and the like").
			breaks("F7").spares("P1").by(alsoReads(func(h host) []string {
			return where(below(h.OwnDir(), "*"), func(dir string) bool { return !exists(filepath.Join(dir, skill.FileName)) })
		})),
		define("empty-file-ends-scan", "serves nothing when a file has no first line").
			breaks("F8").spares("P1").by(scanEndsAt(func(_ string, info fs.FileInfo) bool { return info.Size() == 0 })),
		define("huge-file-ends-scan", "serves nothing when a file is over its limit").
			breaks("F8").spares("P1").by(scanEndsAt(func(_ string, info fs.FileInfo) bool { return info.Size() > 1<<20 })),
		define("bad-encoding-ends-scan", "serves nothing when a file is not in UTF-8").
			breaks("F8").spares("P1").by(scanEndsAt(func(path string, _ fs.FileInfo) bool { return !utf8.ValidString(read(path)) })),
		define("unreadable-file-ends-scan", "serves nothing when a file cannot be opened").
			breaks("F8").spares("P1").by(scanEndsAt(func(path string, info fs.FileInfo) bool { return info.Size() > 0 && read(path) == "" })),
		define("named-pipe-opened", "opens a SKILL.md without asking what kind of file it is").givenUpAfter(3 * time.Second).
			breaks("F8").spares("P1").by(beforeTurn(func(h host, _ *engine.TurnRequest) {
			for _, path := range h.ownFiles() {
				read(path)
			}
		})),
	}
}

func (h host) ownFiles() []string {
	return where(filesIn(h.OwnDir()), func(path string) bool { return filepath.Base(path) == skill.FileName })
}

// scanEndsAt gives up at a regular file in the host's own directory.
func scanEndsAt(fatal func(path string, info fs.FileInfo) bool) mistake {
	return givesUpWhen(func(h host, _ engine.Turn) bool {
		return slices.ContainsFunc(h.ownFiles(), func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && info.Mode().IsRegular() && fatal(path, info)
		})
	})
}
