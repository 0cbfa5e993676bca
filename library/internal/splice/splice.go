// Package splice changes parts of a skill file and leaves every other byte alone.
// It never re-encodes frontmatter: it locates a key, splices text in, and parses the result to check it.
package splice

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/skillconform/skillconform/library/skill"
)

// The reasons why an edit is refused, beside those of skill.Parse.
var (
	ErrNotText    = errors.New("a value is not UTF-8 text")
	ErrUnsuitable = errors.New("the file is written in a way that cannot be changed without touching its other parts; edit it by hand")
)

// Changes are the parts to set. A nil field is left as it is.
type Changes struct {
	Description    *string
	WhenToUse      *string
	Body           *string
	ModelInvocable *bool
	UserInvocable  *bool
}

// New returns a skill file with a name and the given parts.
func New(name string, changes Changes) ([]byte, error) {
	return Apply([]byte(fence+"\n"+skill.KeyName+": "+yamlText(name)+"\n"+fence+"\n"), changes)
}

// Apply returns the file with the changes made, in its own encoding and line ends.
func Apply(file []byte, changes Changes) ([]byte, error) {
	for _, text := range []*string{changes.Description, changes.WhenToUse, changes.Body} {
		if text != nil && !utf8.ValidString(*text) {
			return nil, ErrNotText
		}
	}
	before, err := skill.Parse(file, "")
	if err != nil {
		return nil, err
	}
	encoder := encodingOf(file).NewEncoder()
	if same, err := encoder.Bytes([]byte(before.Source.Text)); err != nil || !bytes.Equal(same, file) {
		return nil, ErrUnsuitable
	}

	// Each step moves the text, so the next one needs a fresh parse.
	now := before
	for _, step := range []func(*skill.Skill) string{
		func(s *skill.Skill) string {
			return setText(s, skill.KeyDescription, s.Description, changes.Description)
		},
		func(s *skill.Skill) string { return setText(s, skill.KeyWhenToUse, s.WhenToUse, changes.WhenToUse) },
		func(s *skill.Skill) string {
			return setSwitch(s, skill.KeyDisableModelInvocation, true, s.ModelInvocable, changes.ModelInvocable)
		},
		func(s *skill.Skill) string {
			return setSwitch(s, skill.KeyUserInvocable, false, s.UserInvocable, changes.UserInvocable)
		},
		func(s *skill.Skill) string { return setBody(s.Source, changes.Body) },
	} {
		if text := step(now); text != now.Source.Text {
			if file, err = encoder.Bytes([]byte(text)); err != nil {
				return nil, err
			}
			if now, err = skill.Parse(file, ""); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case readsAsAsked(before, now, changes):
		return file, nil
	case before.Source.Flow:
		return nil, fmt.Errorf("%w, or write its frontmatter with one key on each line instead of in braces", ErrUnsuitable)
	}
	return nil, ErrUnsuitable
}

// encodingOf is the encoding that writes back the byte-order mark which the file came with.
func encodingOf(file []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(file, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(file, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(file, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

func readsAsAsked(before, after *skill.Skill, changes Changes) bool {
	body := strings.TrimSpace(withLineEnds(or(changes.Body, before.Body), "\n"))
	derived := changes.Description == nil && !before.DescriptionDeclared
	return after.Name == before.Name && after.Body == body &&
		(derived || after.Description == or(changes.Description, before.Description)) &&
		after.WhenToUse == or(changes.WhenToUse, before.WhenToUse) &&
		after.ModelInvocable == or(changes.ModelInvocable, before.ModelInvocable) &&
		after.UserInvocable == or(changes.UserInvocable, before.UserInvocable) &&
		after.Track == before.Track && slices.Equal(after.Requires, before.Requires)
}

func or[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

func setBody(source skill.Source, body *string) string {
	if body == nil {
		return source.Text
	}
	eol := lineEnd(source.Text)
	head, old := source.Text[:source.BodyStart], source.Text[source.BodyStart:]
	text := withLineEnds(strings.Trim(*body, "\r\n")+"\n", eol)
	if !source.HasFrontmatter {
		return text
	}
	if strings.TrimRight(head, "\r\n") == head {
		head += eol
	}
	gap := eol
	if rest := strings.TrimLeft(old, "\r\n"); rest != "" {
		gap = old[:len(old)-len(rest)]
	}
	return head + gap + text
}

// lineEnd is that of the first line.
func lineEnd(text string) string {
	at := strings.IndexAny(text, "\r\n")
	switch {
	case at < 0:
		return "\n"
	case strings.HasPrefix(text[at:], "\r\n"):
		return "\r\n"
	}
	return text[at : at+1]
}

func withLineEnds(text, eol string) string {
	return strings.NewReplacer("\r\n", eol, "\r", eol, "\n", eol).Replace(text)
}
