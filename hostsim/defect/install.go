package defect

import (
	"archive/zip"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // local time must follow TZ on a machine with no zone files too

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/skill"
)

func installDefects() []Defect {
	return []Defect{
		define("download-not-kept", "serves a catalogue's skill and keeps nothing").on("deepseek-harness", driver.Auto).
			breaks("S1").spares("P1").by(afterInstall(func(_ host, in install.Installed) { remove(in.Folder) })),
		define("flat-bundle-needs-wrapper", "strips one folder from every path, also in a flat bundle").
			breaks("S1").spares("P6").by(afterInstall(func(h host, in install.Installed) {
			if slices.ContainsFunc(h.bundle(in), func(file *zip.File) bool { return file.Name == skill.FileName }) {
				remove(filepath.Join(in.Dir, skill.FileName))
			}
		})),
		define("frontmatter-not-kept", "saves a skill's body without its frontmatter").
			breaks("S1", "S3").spares("S4").by(afterInstall(func(_ host, in install.Installed) {
			rewrite(filepath.Join(in.Dir, skill.FileName), replacing(frontmatterPattern, ""))
		})),
		define("marker-in-local-time", "writes local time into the marker as if it were UTC").
			breaks("I2", "I8").spares("S1").by(writesMarker("installed_at", func(install.Installed) string {
			return time.Now().Format("2006-01-02T15:04:05+00:00")
		})),
		define("marker-digest-of-file", "puts the digest of the installed file into the marker").
			breaks("I2", "I8", "R8").spares("S1").by(writesMarker("sha256", func(in install.Installed) string {
			return install.Digest(read(filepath.Join(in.Dir, skill.FileName)))
		})),
		define("marker-without-v0", "leaves skill_version empty where the catalogue gives none").
			breaks("I2").spares("S1").by(writesMarker("skill_version", func(in install.Installed) string { return strings.TrimPrefix(in.SkillVersion, "v0") })),
		define("marker-escapes-html", "escapes <, > and & in the marker").
			breaks("I2").spares("S1").by(afterInstall(func(_ host, in install.Installed) { rewrite(markerOf(in), escapeHTML) })),
		define("only-text-files-installed", "installs only the file types that it knows").
			breaks("R13").spares("S1").by(eachInstalledFile(func(file string) {
			if !slices.Contains([]string{".md", ".txt", ".json", ".py", ".sh"}, filepath.Ext(file)) {
				remove(file)
			}
		})),
		define("executable-bits-lost", "gives every installed file the default mode").
			breaks("R13").spares("S1").by(eachInstalledFile(func(file string) { _ = os.Chmod(file, 0o644) })),
		define("backslash-entries-skipped", "skips the entries of a bundle that have a backslash in their name").
			breaks("R13").spares("S1").by(afterInstall(func(h host, in install.Installed) {
			for _, file := range where(h.bundle(in), func(file *zip.File) bool { return strings.Contains(file.Name, `\`) }) {
				for _, installed := range filesIn(in.Dir) {
					if strings.HasSuffix(strings.ReplaceAll(file.Name, `\`, "/"), strings.TrimPrefix(installed, in.Dir)) {
						remove(installed)
					}
				}
			}
		})),
		define("litter-installed", "installs __MACOSX and .DS_Store").
			breaks("R13").spares("S1").by(afterInstall(func(h host, in install.Installed) {
			unpack(where(h.bundle(in), func(file *zip.File) bool {
				return strings.HasPrefix(file.Name, "__MACOSX/") || path.Base(file.Name) == ".DS_Store"
			}), in.Dir, in.Dir)
		})),
		define("staging-copied-not-moved", "copies its work folder into place, and leaves it there").
			breaks("R16").spares("S2").by(afterInstall(func(_ host, in install.Installed) { copyTree(in.Folder, workFolder(in.Folder)) })),
		define("downloads-every-turn", "downloads a skill again whenever it serves it").
			breaks("R8").spares("S1").by(eachRetrieved(func(h host, r retrieved, _ *engine.Turn) { h.bundle(r.Installed) })),
		define("marker-touched-every-turn", "writes the marker again whenever it serves a skill").
			breaks("R8").spares("S1").by(eachRetrieved(func(_ host, r retrieved, _ *engine.Turn) { write(markerOf(r.Installed), read(markerOf(r.Installed))) })),
	}
}

func setInMarker(in install.Installed, key, value string) {
	rewrite(markerOf(in), replacing(`("`+key+`": ")[^"]*`, "${1}"+value))
}

func writesMarker(key string, value func(install.Installed) string) mistake {
	return afterInstall(func(_ host, in install.Installed) { setInMarker(in, key, value(in)) })
}

func eachInstalledFile(act func(file string)) mistake {
	return afterInstall(func(_ host, in install.Installed) {
		for _, file := range filesIn(in.Dir) {
			act(file)
		}
	})
}
