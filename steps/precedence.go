package steps

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) precedenceSteps() []definition {
	return []definition{
		define(`a rival of {text} appears in {place}`, func(name, place string) error {
			w.rival = fixture.About(name, w.skill(name).Description)
			return w.place(w.rival, place)
		}),
		define(`the rival's file becomes binary`, func() error { return w.write(w.rival.Path, binaryFile) }),
		define(`the rival is hidden from the model`, func() error { return w.addKey(w.rival, "disable-model-invocation: true") }),
		define(`the host serves the rival alone`, w.servesRivalAlone),
		define(`the user makes the working directory a Git (repository|worktree), and goes two folders down`, func(kind string) error {
			w.host.WorkDir = w.path("./src/app")
			return errors.Join(os.MkdirAll(w.host.WorkDir, 0o755), w.makeCheckout(kind))
		}),
		define(`the host reports {text} as beaten by the (\w+) skill in {text}`, w.reportsLoser),
		define(`the host serves {text} as a project skill, and {text} as a user skill`, w.showsLevels),
		define(`the host's listing has {text} under {text}`, w.listsUnder, needsListing),
	}
}

// makeCheckout writes enough that git itself takes it for one. A worktree's .git is a file.
func (w *world) makeCheckout(kind string) error {
	git := w.path("./.git")
	if kind == "worktree" {
		elsewhere := filepath.Join(w.box.Dir, "repository")
		if err := w.write(git, "gitdir: "+elsewhere+"\n"); err != nil {
			return err
		}
		git = elsewhere
	}
	return errors.Join(w.write(filepath.Join(git, "HEAD"), "ref: refs/heads/main\n"),
		os.Mkdir(filepath.Join(git, "objects"), 0o755), os.Mkdir(filepath.Join(git, "refs"), 0o755))
}

func (w *world) servesRivalAlone() error {
	served, err := w.ask(w.host, w.rival.Prompt)
	won, lost := w.rival.Traces(served) > 0, w.skill(w.rival.Name).Traces(served) > 0
	switch {
	case err != nil || won && !lost:
		return err
	case won:
		return outcome.Fail("only "+w.rival.Path, served, "the host served both skills of one name")
	case lost:
		return outcome.Fail(w.rival.Path, w.skill(w.rival.Name).Path, "the skill of the higher rank won the name")
	}
	return notServed(w.host, w.rival, served)
}

var pathLike = regexp.MustCompile(`\B/[^\s"<>]+`)

// mentions counts a word outside of paths.
func mentions(text, word string) int {
	words := token.FindAllString(strings.ToLower(pathLike.ReplaceAllString(text, " ")), -1)
	return len(slices.DeleteFunc(words, func(found string) bool { return found != word }))
}

// reportsLoser looks wherever a host may report. A listing has the winner in
// any case, so there it counts only on the loser's line, or when named again.
func (w *world) reportsLoser(loser, level, winner string) error {
	reports := func(text string) bool {
		return strings.Contains(text, loser) && strings.Contains(text, winner) && mentions(text, level) > 0
	}
	listings, canList := []string{w.host.Served(w.last)}, false
	if w.host.Host.Commands[hostfile.Prompt] != nil {
		output, err := w.command(w.host, hostfile.Prompt, nil)
		if err != nil {
			return err
		}
		listings, canList = append(listings, output.Stdout), true
	}
	if _, declared := w.host.Host.ManagerServer(); declared {
		if err := w.callManager(`{"action": "list"}`); err != nil {
			return err
		}
		listings = append(listings, w.manager.answer)
	}
	if reports(w.said()) || slices.ContainsFunc(listings, func(text string) bool {
		onOneLine := !json.Valid([]byte(text)) && slices.ContainsFunc(strings.Split(text, "\n"), reports)
		return onOneLine || reports(text) && strings.Count(text, winner) > 1
	}) {
		return nil
	}
	if !canList {
		return undeclared(hostfile.Prompt)
	}
	return outcome.Fail(loser+", with "+level+" and "+winner, strings.Join(listings, "\n")+w.said(), "the host does not report the copy that lost")
}

// showsLevels compares two turns, so that a fixed preamble which has both words does not pass.
func (w *world) showsLevels(projectSkill, userSkill string) error {
	asProject, projectErr := w.servedEdition(w.host, w.skill(projectSkill))
	if projectErr != nil {
		return projectErr
	}
	asUser, err := w.servedEdition(w.host, w.skill(userSkill))
	if err == nil && (mentions(asProject, "project") <= mentions(asUser, "project") || mentions(asUser, "user") <= mentions(asProject, "user")) {
		return outcome.Fail(`"project" with the one skill, and "user" with the other`, asProject+"\n"+asUser, "the served text does not show each skill's level")
	}
	return err
}

var groupTitle = regexp.MustCompile(`(?im)^\W*([a-z][a-z' -]*? skills)\b`)

func (w *world) listsUnder(name, title string) error {
	output, err := w.command(w.host, hostfile.Prompt, nil)
	if err != nil {
		return err
	}
	before, _, listed := strings.Cut(output.Stdout, name)
	if titles := groupTitle.FindAllStringSubmatch(before, -1); !listed || titles == nil || !strings.EqualFold(titles[len(titles)-1][1], title) {
		return outcome.Fail(name+" under "+title, orMissing(output.Stdout), "the listing does not have %s under %q", name, title)
	}
	return nil
}
