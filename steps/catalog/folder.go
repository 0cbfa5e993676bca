package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/steps/contract"
)

// maxBundle is the most that a host unpacks.
const maxBundle = 64 << 20

// FromFolder makes a hub offer of each folder at or below dir that has a SKILL.md.
func FromFolder(dir string) ([]catalogstub.Skill, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	var skills []catalogstub.Skill
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		folder := filepath.Join(dir, path)
		if info, err := os.Stat(filepath.Join(folder, contract.SkillFile)); err != nil || !info.Mode().IsRegular() {
			return nil
		}
		skill, err := pack(folder, filepath.Join(filepath.Base(dir), path))
		skills = append(skills, skill)
		return cmp.Or(err, fs.SkipDir)
	})
	if err == nil && skills == nil {
		err = errors.New("no folder in it has a SKILL.md")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return skills, nil
}

// pack leaves out links and .git, which no published bundle has.
func pack(folder, skillID string) (catalogstub.Skill, error) {
	var files []catalogstub.File
	size, tree := int64(0), os.DirFS(folder)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		} else if err != nil || !entry.Type().IsRegular() && path != contract.SkillFile {
			return err
		}
		info, err := fs.Stat(tree, path)
		if err != nil {
			return err
		}
		if size += info.Size(); size > maxBundle {
			return fmt.Errorf("%s is over the limit of %d MiB for a bundle", folder, maxBundle>>20)
		}
		data, err := fs.ReadFile(tree, path)
		files = append(files, catalogstub.File{Name: path, Data: data, Mode: info.Mode().Perm()})
		return err
	})
	if err != nil {
		return catalogstub.Skill{}, err
	}
	text, readErr := fs.ReadFile(tree, contract.SkillFile)
	bundle, zipErr := catalogstub.Zip(filepath.Base(folder), files)
	// A file that strict YAML rejects is offered all the same, with its own start as its description.
	file, _ := contract.ParseSkill(text)
	return catalogstub.Skill{
		Source: catalogstub.Hub, ID: uuid.NewSHA1(uuid.NameSpaceURL, []byte(skillID)).String(), SkillID: skillID,
		Name: cmp.Or(file.Value("name"), filepath.Base(folder)), Description: cmp.Or(file.Value("description"), fmt.Sprintf("%.500s", text)),
		SkillMD: string(text), Bundle: bundle,
	}, errors.Join(readErr, zipErr)
}
