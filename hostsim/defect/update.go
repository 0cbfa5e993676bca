package defect

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/skill"
)

func updateDefects() []Defect {
	return []Defect{
		define("old-version-deleted-first", "deletes the old version before it downloads the new one").
			breaks("S8", "R6", "R10", "R12").spares("R9").by(beforeUpdate(func(_ host, in install.Installed) { remove(in.Folder) })),
		define("staging-left-behind", "removes its work folder only after a turn that went well").
			breaks("S8", "R6").spares("S1").by(onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
			staging := workFolder(h.shared("download"))
			_ = os.MkdirAll(staging, 0o755)
			turn, err := h.turn(req)
			if turn.Warnings == nil {
				remove(staging)
			}
			return turn, err
		})),
		define("backup-served-after-kill", "keeps a backup in skills/ while it updates, and serves one that a kill left there").
			breaks("R6").spares("R9").by(onTurn(updateWithBackup), servesTwice(func(_ host, s engine.Skill) bool { return exists(s.Dir + backupSuffix) })),
		define("failed-update-recorded", "writes the new version into the marker although its download failed").
			breaks("S8").spares("R9").by(withoutUpdateCommand, afterFailedUpdate(func(h host, in install.Installed) {
			if hit, err := h.catalogs().Latest(h.ctx, in); err == nil {
				setInMarker(in, "skill_version", hit.Version)
				setInMarker(in, "sha256", hit.SHA256)
			}
		})),
		define("failed-update-not-served", "drops a skill from the turn when its update fails").
			breaks("S8", "R12").spares("R9").by(eachRetrieved(func(h host, r retrieved, turn *engine.Turn) {
			if _, failed := withOrigin(h.outdated(), r.Origin); failed {
				r.dropFrom(turn)
			}
		})),
		define("never-updates", "asks no catalogue about a skill that it has").
			breaks("R9").spares("S1").by(turnWith(func(h host, s *settings.Settings) {
			if len(h.outdated()) > 0 {
				s.HubEndpoint, s.ClawHubEndpoint, s.SkillHubCNEndpoint = "", "", ""
			}
		})),
		define("only-version-compared", "does not notice a new skill_md under the same version").
			breaks("R9").spares("S1").by(writesMarker("sha256", func(install.Installed) string { return "" })),
		define("update-keeps-old-files", "unpacks a new version over the old one").
			breaks("R9").spares("S1").by(onTurn(updateOverOld)),
		define("update-serves-both", "serves the old version beside the new one on the turn of an update").
			breaks("R9").spares("S1").by(onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
			var old []engine.Skill
			for _, in := range h.outdated() {
				if parsed, err := in.Skill(); err == nil {
					old = append(old, h.load(parsed.Name)...)
				}
			}
			turn, err := h.turn(req)
			turn.Skills = append(turn.Skills, old...)
			return turn, err
		})),
		define("marker-not-updated", "keeps the old marker after an update, and so updates for ever").
			breaks("R8").spares("R9").by(withoutUpdateCommand, eachRetrieved(func(_ host, r retrieved, _ *engine.Turn) {
			if r.isUpdated() {
				setInMarker(r.Installed, "skill_version", r.former.SkillVersion)
			}
		})),
		define("only-skill-file-protected", "looks for the user's edits in SKILL.md alone").
			breaks("R10").spares("R9").by(beforeUpdate(func(_ host, in install.Installed) {
			if edits := in.Edits(); len(edits) > 0 && !slices.Contains(edits, skill.FileName) {
				remove(in.Folder)
			}
		})),
		define("bundle-needs-no-skill", "replaces a skill by a bundle that has no SKILL.md").
			breaks("R12").spares("R9").by(afterFailedUpdate(func(h host, in install.Installed) {
			files := h.bundle(in)
			if files != nil && !slices.ContainsFunc(files, func(file *zip.File) bool { return path.Base(file.Name) == skill.FileName }) {
				remove(filepath.Join(in.Dir, skill.FileName))
				unpack(files, in.Dir, in.Dir)
			}
		})),
		define("unsafe-entries-skipped", "installs the rest of a bundle that has a path or link which leaves it").
			breaks("R12").spares("R9").by(afterFailedUpdate(func(h host, in install.Installed) {
			if files := h.bundle(in); slices.ContainsFunc(files, isUnsafe) {
				unpack(slices.DeleteFunc(files, isUnsafe), in.Dir, in.Dir)
			}
		})),
		define("paths-checked-after-unpacking", "refuses a path that climbs out only once it has written the file").
			breaks("R12").spares("R9").by(afterFailedUpdate(func(h host, in install.Installed) {
			staging := workFolder(in.Folder)
			unpack(where(h.bundle(in), func(file *zip.File) bool { return strings.Contains(file.Name, "..") }), staging, h.Root)
			remove(staging)
		})),
		define("foreign-edits-overwritten", "looks for the user's edits only in what it installed itself").
			breaks("R10").spares("R9").by(beforeUpdate(func(_ host, in install.Installed) {
			if in.CatalogID == "" {
				remove(in.Folder)
			}
		})),
	}
}

func isUnsafe(file *zip.File) bool {
	return !filepath.IsLocal(file.Name) || file.Mode()&fs.ModeSymlink != 0
}

func beforeUpdate(act func(host, install.Installed)) mistake {
	return beforeTurn(func(h host, _ *engine.TurnRequest) {
		for _, in := range h.outdated() {
			act(h, in)
		}
	})
}

// afterFailedUpdate acts on the served skills that are still outdated when the turn ends.
func afterFailedUpdate(act func(host, install.Installed)) mistake {
	return eachRetrieved(func(h host, r retrieved, _ *engine.Turn) {
		if in, failed := withOrigin(h.outdated(), r.Origin); failed {
			act(h, in)
		}
	})
}

func updateOverOld(h host, req engine.TurnRequest) (engine.Turn, error) {
	old := map[string]string{}
	for _, in := range h.outdated() {
		for _, file := range filesIn(in.Dir) {
			old[file] = read(file)
		}
	}
	turn, err := h.turn(req)
	for file, text := range old {
		if !exists(file) {
			write(file, text)
		}
	}
	return turn, err
}

const backupSuffix = ".old"

func updateWithBackup(h host, req engine.TurnRequest) (engine.Turn, error) {
	for _, in := range h.outdated() {
		copyTree(in.Folder, in.Folder+backupSuffix)
		defer remove(in.Folder + backupSuffix)
	}
	return h.turn(req)
}
