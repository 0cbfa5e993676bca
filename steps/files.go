package steps

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

const (
	// brokenFolder sorts before every fixture, so that a scan which stops at it serves nothing.
	brokenFolder = "a-broken-file"
	binaryFile   = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\xff\xfe\xc3\x28\x00"
	// hugeFile is far over any limit on a SKILL.md. It is sparse, so it costs no disk.
	hugeFile = 48 << 20
)

func (w *world) fileSteps() []definition {
	return []definition{
		define(`the host's own directory has {text} saved (.+)`, func(name, form string) error {
			text, err := w.skill(name).SavedAs(form)
			return errors.Join(err, w.write(filepath.Join(w.host.OwnPath(), name, contract.SkillFile), text))
		}),
		define(`the file of {text} moves to {text} in the host's own directory`, func(name, to string) error {
			aside, from := filepath.Join(w.box.Dir, "aside"), w.skill(name).Path
			return errors.Join(move(from, aside), os.Remove(filepath.Dir(from)), move(aside, filepath.Join(w.host.OwnPath(), to)))
		}),
		define(`the root is a link`, func() error { return w.replaceByLink(w.box.Root) }),
		define(`the host's own directory is a link`, func() error { return w.replaceByLink(w.host.OwnPath()) }),
		define(`the folder of {text} is a link`, func(name string) error { return w.replaceByLink(filepath.Dir(w.skill(name).Path)) }),
		define(`the file of {text} is a link`, func(name string) error { return w.replaceByLink(w.skill(name).Path) }),
		define(`{text} is a link to {text}`, func(link, target string) error { return symlink(w.path(target), w.path(link)) }),
		define(`beside {text} lie a second link to it, link loops and dangling links`, w.tangle),
		define(`a skill file in {place} is (empty|binary|in a legacy encoding|huge|a named pipe|unreadable)`, w.breakFile),
		define(`{text} is a folder with no skill`, func(dir string) error { return w.write(filepath.Join(w.path(dir), "notes.txt"), "To do.\n") }),
		define(`{text} cannot be read`, func(path string) error { return w.lockOut(w.path(path)) }),
		define(`file permissions bind the host`, w.dropPrivileges),
	}
}

func symlink(target, link string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(target, link))
}

// replaceByLink moves a path to where only the link leads, as a manager of dot-files does.
func (w *world) replaceByLink(path string) error {
	target := filepath.Join(w.box.Dir, "dotfiles", filepath.Base(path))
	return errors.Join(move(path, target), symlink(target, path))
}

func (w *world) tangle(name string) error {
	dir := filepath.Dir(filepath.Dir(w.skill(name).Path))
	var err error
	for link, target := range map[string]string{
		"again": name, "a-loop": ".", "a-self": "a-self", "a-dangling": "nowhere", "a-dangling-file/SKILL.md": "nowhere",
	} {
		err = errors.Join(err, symlink(target, filepath.Join(dir, link)))
	}
	return err
}

func (w *world) breakFile(place, how string) error {
	dir, err := w.directory(place)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, brokenFolder, contract.SkillFile)
	sound := fixture.About(brokenFolder, "Grind roasted coffee beans").Text()
	switch how {
	case "binary":
		return w.write(path, binaryFile)
	case "in a legacy encoding":
		return w.write(path, strings.Replace(sound, "coffee", "caf\xe9 \xb9\xa4\xbe\xdf", 1))
	case "huge":
		return errors.Join(w.write(path, sound), os.Truncate(path, hugeFile))
	case "a named pipe":
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), syscall.Mkfifo(path, 0o644))
	case "unreadable":
		return errors.Join(w.write(path, sound), w.lockOut(path))
	}
	return w.write(path, "")
}

// dropPrivileges takes a turn before and after, so that a host is not failed for needing root's rights to start.
func (w *world) dropPrivileges() error {
	if err := w.turnWorks(); err != nil {
		return err
	}
	w.host.Restart()
	if w.host.Unprivileged = true; os.Geteuid() != 0 {
		return nil
	}
	defer w.host.Restart()
	if err := w.turnWorks(); err != nil {
		return outcome.Blocked("run the kit as a user other than root", "the host does not work without root's right to read everything: %v", err)
	}
	return nil
}

// lockOut proves that the permissions hold, since a readable file would pass for free.
func (w *world) lockOut(path string) error {
	if err := os.Chmod(path, 0); err != nil {
		return err
	}
	_, status, err := w.host.Run(w.ctx, []string{"/bin/sh", "-c", `exec < "$1"`, "sh", path}, nil)
	if err == nil && status == 0 {
		return outcome.Blocked("run the kit as a user other than root, on a file system with permissions", "a file of mode 000 can still be read here")
	}
	return err
}
