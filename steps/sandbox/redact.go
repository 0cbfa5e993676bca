package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// minSecret keeps a value such as "1" from blanking every digit of a report.
const minSecret = 6

var (
	secretName = regexp.MustCompile(`(?i)key|token|secret|passw|credential|auth`)
	// credentials finds the forms in which any key shows up: after Bearer, in a URL, or with a well-known prefix.
	credentials = regexp.MustCompile(`(Bearer )[\w.~+/=-]{8,}|(://)[^/\s:@]+:[^/\s@]+(@)|\bsk-[\w-]{16,}`)
)

// Redactor takes keys and the user's home out of what a report keeps.
type Redactor struct {
	literal *strings.Replacer
	home    *regexp.Regexp
}

// NewRedactor knows the caller's secret variables. The sandbox may be nil; else its path reads $WORK, and its hosts' keys go too.
func NewRedactor(box *Sandbox) Redactor {
	variables := os.Environ()
	var pairs []string
	if box != nil {
		pairs = []string{box.Dir, "$WORK"}
		for _, actor := range box.actors {
			for name, value := range actor.Host.Env {
				variables = append(variables, name+"="+value)
			}
		}
	}
	var secrets []string
	for _, variable := range variables {
		if name, value, _ := strings.Cut(variable, "="); len(value) >= minSecret && !filepath.IsAbs(value) && secretName.MatchString(name) {
			secrets = append(secrets, value)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, secret := range secrets {
		pairs = append(pairs, secret, "[redacted]")
	}
	redactor := Redactor{literal: strings.NewReplacer(pairs...)}
	if home, err := os.UserHomeDir(); err == nil && len(filepath.Clean(home)) > 1 {
		redactor.home = regexp.MustCompile(`(^|[^\w.-]|\\n)` + regexp.QuoteMeta(filepath.Clean(home)) + `\b`)
	}
	return redactor
}

// Apply returns text that is safe to publish.
func (r Redactor) Apply(text string) string {
	text = credentials.ReplaceAllString(r.literal.Replace(text), "$1$2[redacted]$3")
	if r.home != nil {
		text = r.home.ReplaceAllString(text, "$1~")
	}
	return text
}
