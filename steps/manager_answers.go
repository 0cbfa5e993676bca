package steps

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

const (
	otherName = "bookkeeping"
	bodyEnd   = "Finis"
)

// These steps judge no wording. They look for the fixtures' names and paths, or for a difference between two answers.
func (w *world) managerAnswerSteps() []definition {
	return []definition{
		define(`its answer names the files of {text}, its rival and {text}`, func(name, other string) error {
			return w.answerHas(w.shortPath(w.skill(name)), w.shortPath(w.rival), w.shortPath(w.skill(other)))
		}),
		define(`its answer has the words {text}`, func(words string) error { return w.answerHas(strings.Split(words, ", ")...) }),
		define(`the rival takes another name`, func() error { return w.rename(w.rival, otherName) }),
		define(`what its answer says of {text} has changed`, w.answerChanged),
		define(`its answer has {text} with rank (\d+)`, w.answerHasRank),
		define(`its answer shows the rival and then {text}, with frontmatter and body`, w.showsWinnerFirst),
		define(`the body of {text} runs on for 2,000 characters`, func(name string) error {
			return w.write(w.skill(name).Path, w.skill(name).Text()+strings.Repeat("Padding.\n\n", 200)+bodyEnd+"\n")
		}),
		define(`its answer shows the start of the body of {text}, and not its end`, func(name string) error {
			if strings.Contains(w.manager.answer, bodyEnd) {
				return outcome.Fail("about 600 characters of the body", "all of it", "the preview does not end")
			}
			return w.answerHas(w.skill(name).Canary)
		}),
		define(`both its answers name the broken file, for different reasons`, w.reasonsDiffer),
		define(`its answer has a new line that names {text}`, func(dir string) error {
			for line := range strings.Lines(w.manager.answer) {
				if strings.Contains(line, dir[len("~/"):]) && !strings.Contains(w.manager.formerAnswer, strings.TrimSpace(line)) {
					return nil
				}
			}
			return outcome.Fail(dir, orMissing(w.manager.answer), "the manager does not name the root that it cannot read")
		}),
	}
}

// shortPath is what every spelling of a skill's path ends in, be it absolute, relative or with a ~.
func (w *world) shortPath(skill *fixture.Skill) string {
	path := strings.TrimSuffix(skill.Path, string(filepath.Separator)+contract.SkillFile)
	return strings.TrimPrefix(strings.TrimPrefix(path, w.box.Home+"/"), w.project+"/")
}

func (w *world) answerHas(parts ...string) error {
	missing := slices.DeleteFunc(parts, func(part string) bool {
		return strings.Contains(strings.ToLower(w.manager.answer), strings.ToLower(part))
	})
	if len(missing) > 0 {
		return outcome.Fail(strings.Join(missing, "\n"), orMissing(w.manager.answer), "the manager's answer lacks %s", strings.Join(missing, ", "))
	}
	return nil
}

var digits = regexp.MustCompile(`\d+`)

// answersDiffer sets aside order, sizes, times and the one name that the scenario changed.
func (w *world) answersDiffer(name string) bool {
	parts := func(answer string) []string {
		answer = digits.ReplaceAllString(strings.ReplaceAll(answer, otherName, name), "")
		return slices.Sorted(slices.Values(strings.FieldsFunc(answer, func(r rune) bool { return strings.ContainsRune(" \t\n,[]{}", r) })))
	}
	return !slices.Equal(parts(w.manager.answer), parts(w.manager.formerAnswer))
}

func (w *world) answerChanged(name string) error {
	path := w.shortPath(w.skill(name))
	if !strings.Contains(w.manager.formerAnswer, path) {
		return outcome.Fail(path, orMissing(w.manager.formerAnswer), "the manager's listing lacks %s", path)
	}
	if !w.answersDiffer(name) {
		return outcome.Fail("a listing that shows the change", orMissing(w.manager.answer), "the manager lists %s as before", name)
	}
	return w.answerHas(path)
}

var ranks = []string{"50", "100", "150", "200", "300", "400", "450", "500", "550", "560", "600"}

// answerHasRank takes the rank from the path's own record: a JSON object, or
// a line. Where that has none, as under a heading, it looks a few lines around.
func (w *world) answerHasRank(dir, rank string) error {
	const around = 4
	records := strings.Split(w.manager.answer, "\n")
	if json.Valid([]byte(w.manager.answer)) {
		records = strings.Split(w.manager.answer, "}")
	}
	for i, own := range records {
		record := own
		if !slices.ContainsFunc(ranks, func(one string) bool { return mentions(own, one) > 0 }) {
			record = strings.Join(records[max(0, i-around):min(len(records), i+around+1)], "\n")
		}
		if strings.Contains(own, dir[len("./"):]) && mentions(record, rank) > 0 {
			return nil
		}
	}
	return outcome.Fail(rank+" "+dir, orMissing(w.manager.answer), "the manager does not give %s its rank", dir)
}

func (w *world) showsWinnerFirst(name string) error {
	loser := w.skill(name)
	if err := w.answerHas(w.rival.Canary, loser.Canary, loser.Description); err != nil {
		return err
	}
	if strings.Index(w.manager.answer, w.rival.Canary) > strings.Index(w.manager.answer, loser.Canary) {
		return outcome.Fail(w.rival.Path+" first", w.manager.answer, "the manager shows the loser first")
	}
	return nil
}

func (w *world) reasonsDiffer() error {
	if !strings.Contains(w.manager.formerAnswer, brokenFolder) {
		return outcome.Fail(brokenFolder, orMissing(w.manager.formerAnswer), "the manager does not name the broken file")
	}
	if !w.answersDiffer(otherName) {
		return outcome.Fail("the exact reason", w.manager.answer, "the manager gives one reason for a binary file and an empty one")
	}
	return w.answerHas(brokenFolder)
}
