package library

import (
	"context"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/guide"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/skill"
)

// Seed plants a SKILL.md verbatim, or the packaged guide when file is nil. It replaces the seed of the same track
// and name, whichever host planted that; an edited one goes to the trash.
func (l *Library) Seed(ctx context.Context, file []byte) (engine.Change, error) {
	if file == nil {
		file = []byte(guide.Text)
	}
	parsed, err := skill.Parse(file, "")
	if err != nil {
		return engine.Change{}, engine.Errorf(engine.CodeBrokenSkill, "cannot seed this file: %w", err)
	}
	if !parsed.NameDeclared {
		return engine.Change{}, engine.Errorf(engine.CodeBrokenSkill, "cannot seed a file without a name; add name: to its frontmatter")
	}
	// The id keeps a skill that is named "memory.x" from replacing the memory "x".
	offer := install.Offer{Source: install.SourceSeed, Slug: parsed.Name, ID: string(parsed.Track) + "/" + parsed.Name}
	if parsed.Track != skill.TrackSkill {
		offer.Slug = string(parsed.Track) + "." + parsed.Name
	}
	all, err := l.kept("")
	if err != nil {
		return engine.Change{}, err
	}
	for _, k := range all {
		if k.Source != install.SourceSeed {
			continue
		}
		if planted, err := k.Skill(); err == nil && planted.Name == parsed.Name && planted.Track == parsed.Track {
			offer.Slug, offer.ID = k.Slug, k.CatalogID
		}
	}
	return l.share(ctx, offer, install.FromFiles(map[string][]byte{skill.FileName: file}), true)
}
