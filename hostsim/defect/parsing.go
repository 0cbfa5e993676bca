package defect

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/library/engine"
)

// frontmatterPattern is the one that most authors write first.
const frontmatterPattern = `(?s)\A---\n(.*?)\n---\n`

func parsingDefects() []Defect {
	return []Defect{
		define("bom-hides-frontmatter", "keeps the byte-order mark of UTF-8 before the first fence").
			breaks("F1").spares("P1").by(cannotRead(matching(`\A\x{FEFF}`))),
		define("utf8-only", "reads a file in UTF-16 as UTF-8").
			breaks("F1").spares("P1").by(cannotRead(matching(`\x00`))),
		define("lf-only", "splits lines at LF alone").
			breaks("F1").spares("P1").by(cannotRead(matching(`---\r\n`))),
		define("fences-must-be-exact", "knows no fence with blanks after it or lines before it").
			breaks("F1").spares("P1").by(cannotRead(matching(`\A(\n|---[ \t])`))),
		define("last-line-needs-newline", "loses a last line that has no line end").
			breaks("F1").spares("P1").by(eachServed(func(_ host, s *engine.Skill) {
			if !matching(`\n\x00?\z`)(read(s.Path)) {
				s.Body = replacing(`.*\z`, "")(s.Body)
			}
		})),
		define("description-is-one-line", "reads only the first line of a description").
			breaks("F2", "F3").spares("P1").by(cannotRead(matching(`(?m)^description:.*\n[ \t]`))),
		define("description-ends-at-quote", "ends a quoted description at an escaped quote").
			breaks("F2").spares("P1").by(cannotRead(matching(`(?m)^description: (".*\\"|'.*'')`))),
		define("strict-yaml", "skips frontmatter that strict YAML rejects").
			breaks("F3").spares("F2").by(cannotRead(rejectedAs[map[string]yaml.Node])),
		define("values-must-be-text", "skips frontmatter that has a list or a map").
			breaks("F4").spares("F2").by(cannotRead(rejectedAs[map[string]string])),
		define("name-required", "skips a file that declares no name").
			breaks("F4").spares("P1").by(cannotRead(func(text string) bool { return !matching(`(?m)^name:`)(text) })),
		define("name-read-as-number", "lets YAML turn a name of digits into a number").
			breaks("F4").spares("P1").by(eachServed(func(_ host, s *engine.Skill) {
			var number int
			if yaml.Unmarshal([]byte(s.Name), &number) == nil {
				s.Name = fmt.Sprint(number)
			}
		})),
		define("named-after-folder", "names a skill after its folder, whatever the file says").
			breaks("F4").spares("S5").by(eachServed(func(_ host, s *engine.Skill) { s.Name = filepath.Base(s.Dir) })),
		define("ascii-words-only", "matches only the words that are all ASCII").
			breaks("F5").spares("P1").by(beforeTurn(func(_ host, req *engine.TurnRequest) {
			req.Prompt = strings.TrimSpace(replacing(`\S*[^[:ascii:]]\S*`, "")(req.Prompt))
		})),
	}
}

// cannotRead misses the skills whose file is of some form.
func cannotRead(form func(text string) bool) mistake {
	return blindTo(func(_ host, s engine.Skill) bool { return form(read(s.Path)) })
}

func rejectedAs[T any](text string) bool {
	var keys T
	found := regexp.MustCompile(frontmatterPattern).FindStringSubmatch(text)
	return found == nil || yaml.Unmarshal([]byte(found[1]), &keys) != nil
}
