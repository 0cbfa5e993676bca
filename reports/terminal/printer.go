// Package terminal shows a run to the person or the CI log that watches it.
package terminal

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Screen is a stream and what it can show. With only Out set it gets plain lines.
type Screen struct {
	Out   io.Writer
	Color bool
	// Columns is the width of a terminal that can redraw a line, else 0.
	Columns int
}

// Detect finds out what out can show, honouring NO_COLOR and TERM=dumb.
func Detect(out io.Writer, getenv func(string) string) Screen {
	file, isFile := out.(*os.File)
	if !isFile || getenv("TERM") == "dumb" {
		return Screen{Out: out}
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return Screen{Out: out}
	}
	return Screen{Out: out, Color: getenv("NO_COLOR") == "", Columns: columns}
}

// style is the parameter of an SGR escape.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
)

func styleOf(v reports.Verdict) style {
	return map[reports.Verdict]style{0: faint, reports.Pass: green, reports.Inconclusive: "33", reports.Blocked: "35", reports.Fail: red}[v]
}

// span is a piece of a line. All output goes through spans, which is where text is made inert.
type span struct {
	style style
	text  string
}

func text(s string) span             { return span{normal, s} }
func verdict(v reports.Verdict) span { return span{styleOf(v), v.String()} }

func (s span) inert() string {
	return strings.NewReplacer("\n", " ", "\t", "    ").Replace(plain.Block(s.text))
}

func (s span) width() int {
	cells := 0
	for _, r := range s.inert() {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

func (s Screen) render(spans ...span) string {
	var line strings.Builder
	for _, piece := range spans {
		if s.Color && piece.style != normal && piece.text != "" {
			line.WriteString("\x1b[" + string(piece.style) + "m" + plain.Log(piece.inert()) + "\x1b[0m")
		} else {
			line.WriteString(piece.inert())
		}
	}
	return plain.Log(strings.TrimRight(line.String(), " "))
}

// printer gathers lines for one write.
type printer struct {
	screen Screen
	lines  strings.Builder
}

func (p *printer) line(spans ...span) { p.lines.WriteString(p.screen.render(spans...) + "\n") }

func (p *printer) heading(title string) {
	p.line()
	p.line(span{bold, title})
}

// table aligns cells by the room that they take on screen.
func (p *printer) table(rows [][]span) {
	widths := map[int]int{}
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], cell.width())
		}
	}
	for _, row := range rows {
		spans := []span{text("  ")}
		for column, cell := range row {
			spans = append(spans, cell, text(strings.Repeat(" ", widths[column]-cell.width()+2)))
		}
		p.line(spans...)
	}
}

func (p *printer) flush() error {
	_, err := io.WriteString(p.screen.Out, p.lines.String())
	return err
}
