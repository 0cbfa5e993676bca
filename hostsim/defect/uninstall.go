package defect

import (
	"os"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
)

func uninstallDefects() []Defect {
	return []Defect{
		define("uninstall-without-record", "removes a skill and writes no record").
			breaks("S7", "I7", "R11").spares("I5").by(writesLog(func(earlier, _ string) string { return earlier })),
		define("log-truncated", "opens the log of removals for writing, not for appending").
			breaks("I7").spares("S7").by(writesLog(func(_, record string) string { return record })),
		define("record-without-newline", "does not end the record of a removal").
			breaks("I7").spares("I5").by(writesLog(func(earlier, record string) string { return earlier + strings.TrimSpace(record) })),
		define("record-glued-on", "appends to a last line of the log that has no newline").
			breaks("R11").spares("I7").by(writesLog(func(earlier, record string) string { return earlier + strings.TrimLeft(record, "\n") })),
		define("torn-log-emptied", "starts the log anew when its last line has no newline").
			breaks("R11").spares("I7").by(writesLog(func(earlier, record string) string {
			if !strings.HasSuffix(earlier, "\n") {
				return strings.TrimLeft(record, "\n")
			}
			return earlier + record
		})),
		define("removals-not-consulted", "installs a skill without a look at the log of removals").
			breaks("R11").spares("S7").by(onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
			if aside := h.logFile() + ".aside"; os.Rename(h.logFile(), aside) == nil {
				defer func() { _ = os.Rename(aside, h.logFile()) }()
			}
			return h.turn(req)
		})),
		define("uninstall-leaves-folder", "empties an install folder and leaves it there").
			breaks("S7", "I5").spares("I7").by(onUninstall(func(h host, origin string) (engine.Change, error) {
			in, _ := withOrigin(h.installs(), origin)
			defer func() { _ = os.Mkdir(in.Folder, 0o755) }()
			return h.sound.Uninstall(h.ctx, origin)
		})),
		define("uninstall-by-source", "removes every folder whose name starts with the origin's source").
			breaks("S7", "I5").spares("I7").by(onUninstall(func(h host, origin string) (engine.Change, error) {
			change, err := h.sound.Uninstall(h.ctx, origin)
			for _, in := range where(h.installs(), func(in install.Installed) bool { return strings.HasPrefix(origin, in.Source+"/") }) {
				remove(in.Folder)
			}
			return change, err
		})),
		define("listing-blind-to-wrapped", "looks for a marker only at the top of an install folder").
			breaks("I5").spares("R7").by(doesNotList(func(in install.Installed) bool { return in.Dir != in.Folder })),
		define("listing-needs-own-keys", "lists only the markers that have its own further keys").
			breaks("I5").spares("S7").by(doesNotList(func(in install.Installed) bool { return in.CatalogID == "" })),
		define("origin-not-derived", "passes over a marker that has no origin").
			breaks("I5").spares("R7").by(doesNotList(func(in install.Installed) bool { return !strings.Contains(read(markerOf(in)), `"origin"`) })),
		define("markers-at-any-depth", "takes any marker under skills/ for an install").
			breaks("I5").spares("S7").by(alsoManages(func(h host) []string { return below(h.shared(), "*/*/*") })),
		define("work-folders-listed", "takes other hosts' work folders for installs").
			breaks("R7").spares("I5").by(alsoManages(workFolders)),
		define("work-folders-served", "scans other hosts' work folders").
			breaks("R7").spares("S3").by(alsoReads(workFolders)),
		define("uninstall-by-prefix", "removes every install whose origin starts with the given one").
			breaks("S7", "I5").spares("I7").by(onUninstall(func(h host, origin string) (engine.Change, error) {
			for _, in := range where(h.installs(), func(in install.Installed) bool { return in.Origin != origin && strings.HasPrefix(in.Origin, origin) }) {
				remove(in.Folder)
			}
			return h.sound.Uninstall(h.ctx, origin)
		})),
	}
}

func workFolders(h host) []string { return where(below(h.shared(), "*"), install.IsWorkFolder) }

// writesLog decides what the log holds after a removal.
func writesLog(text func(earlier, record string) string) mistake {
	return onUninstall(func(h host, origin string) (engine.Change, error) {
		earlier := read(h.logFile())
		defer rewrite(h.logFile(), func(log string) string { return text(earlier, strings.TrimPrefix(log, earlier)) })
		return h.sound.Uninstall(h.ctx, origin)
	})
}

func doesNotList(missed func(install.Installed) bool) mistake {
	return afterInstalled(func(h host, listed []engine.Install) []engine.Install {
		return slices.DeleteFunc(listed, func(one engine.Install) bool {
			in, _ := withOrigin(h.installs(), one.Origin)
			return missed(in)
		})
	})
}

// alsoManages lists and uninstalls those of some further folders that hold a marker.
func alsoManages(folders func(host) []string) mistake {
	found := func(h host) (installs []engine.Install) {
		for _, dir := range folders(h) {
			if marker, err := install.ReadMarker(dir); err == nil {
				installs = append(installs, engine.Install{Origin: marker.Origin, Dir: dir})
			}
		}
		return installs
	}
	return together(
		afterInstalled(func(h host, listed []engine.Install) []engine.Install { return append(listed, found(h)...) }),
		onUninstall(func(h host, origin string) (engine.Change, error) {
			for _, in := range where(found(h), func(in engine.Install) bool { return in.Origin == origin }) {
				remove(in.Dir)
			}
			return h.sound.Uninstall(h.ctx, origin)
		}))
}
