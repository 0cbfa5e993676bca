package markdown

import (
	"regexp"
	"strings"

	"github.com/skillconform/skillconform/reports/internal/plain"
)

var (
	markup = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;",
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
		// GitHub links bare addresses and mentions even when they are escaped. A word joiner, which has no width, parts them.
		"://", ":&#8288;//", "www.", "www&#8288;.", "@", "@&#8288;",
	)
	underscores = regexp.MustCompile(`[\pL\pN]+(?:_[\pL\pN]+)+|_`)
	listMarker  = regexp.MustCompile(`^(\d*)([-+=.)])`)
)

// inline is text as it may stand anywhere in a line, a table's cell included.
func inline(text string) string {
	escaped := underscores.ReplaceAllStringFunc(markup.Replace(plain.Line(text)), func(match string) string {
		if match == "_" {
			return `\_`
		}
		return match // inside a word, an underscore is no emphasis
	})
	if escaped == "-" {
		return escaped
	}
	return listMarker.ReplaceAllString(escaped, `$1\$2`)
}

// fenced is text as a code block that the text cannot close.
func fenced(text string) string {
	run, longest := 0, 2
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "text\n" + plain.Log(plain.Block(text)) + "\n" + fence
}
