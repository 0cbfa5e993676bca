// Package badge draws a host's certificates as a small SVG image.
package badge

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

// White text has a contrast of at least 4.5 to 1 on each.
const (
	green = "#1a7f37"
	amber = "#9a6700"
	red   = "#cf222e"
	grey  = "#656d76"
)

// FileName is a name for the host's badge that no other host's shares, whatever the file system's rules of case.
func FileName(host string) string {
	name := plain.Slug(host)
	if name != host {
		name += "--" + plain.Digest(host) // no slug holds two dashes in a row
	}
	return strings.TrimLeft(name, "-") + ".svg"
}

// Render draws the badge. It is green only when no certificate is withheld.
func Render(standing view.Standing) []byte {
	message, color := verdict(standing)
	title := []string{"skillconform: " + standing.Label()}
	for _, award := range standing.Awards() {
		if award.Certified {
			title = append(title, "certified for "+award.Scope())
		} else {
			title = append(title, "not certified for "+award.Scope())
		}
	}
	standing.Name = plain.Clip(plain.Line(standing.Name), 1, 32)
	label, message := standing.Label(), plain.Line(message)
	const padding = 7
	left, right := textWidth(label)+2*padding, textWidth(message)+2*padding
	text := func(x int, s string) string {
		return fmt.Sprintf(`<text x="%d" y="14" textLength="%d" lengthAdjust="spacingAndGlyphs">%s</text>`, x+padding, textWidth(s), html.EscapeString(s))
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img">
<title>%[2]s</title>
<clipPath id="round"><rect width="%[1]d" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="%[3]d" height="20" fill="#3d444d"/><rect x="%[3]d" width="%[4]d" height="20" fill="%[5]s"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">%[6]s%[7]s</g>
</svg>
`, left+right, html.EscapeString(plain.Line(strings.Join(title, "; "))), left, right, color, text(0, label), text(left, message))
}

func verdict(standing view.Standing) (message, color string) {
	earned, total := standing.Earned(), len(standing.Certificates)
	switch {
	case standing.Complete():
		return "certified: " + standing.Scope(), green
	case earned > 0:
		return fmt.Sprintf("%d of %d certificates", earned, total), amber
	case len(group.Where(standing.Certificates, func(c reports.Certificate) bool { return c.Worst() == reports.Fail })) > 0:
		return "not certified", red
	default:
		return "not certified", grey
	}
}

// textWidth guesses the width in Verdana at 11 pixels. textLength then makes any font fit the guess.
func textWidth(text string) int {
	width := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" ,.:;()-fijlrt", r):
			width += 4
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.So), strings.ContainsRune("mwMW", r):
			width += 11
		default:
			width += 7
		}
	}
	return width
}
