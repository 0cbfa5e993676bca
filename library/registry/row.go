package registry

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// row is one object in the list of hosts. Its id or directory may be missing.
type row struct {
	Entry
	object *hujson.Object
	// misread marks an opt-out, such as "false", that other hosts take for on.
	misread bool
}

func readRow(object *hujson.Object) row {
	read := row{object: object, Entry: Entry{ID: text(object, "id"), Dir: text(object, "dir"), Enabled: true}}
	// A person who adds a second "enabled", or capitalises it, means the opt-out.
	for _, field := range object.Members {
		if isEnabledKey(field) && !meansOn(field.Value.Value) {
			read.Enabled = false
		}
	}
	if !read.Enabled {
		last := member(object, "enabled")
		read.misread = last == nil || !slices.Contains([]string{"false", "0", `""`}, spelling(last.Value))
	}
	return read
}

// meansOn is true only of what clearly says so: a misspelt opt-out must not share.
func meansOn(value hujson.ValueTrimmed) bool {
	literal, ok := value.(hujson.Literal)
	switch {
	case !ok:
		return false
	case literal.Kind() == '0':
		return literal.Float() != 0
	}
	return literal.Kind() == 'n' || isOnWord(literal.String())
}

func isOnWord(word string) bool {
	on, _ := plaintext.Bool(word)
	return on
}

func (r row) setEnabled(enabled bool) {
	for at, field := range r.object.Members {
		if isEnabledKey(field) {
			r.object.Members[at].Value.Value = hujson.Bool(enabled)
		}
	}
	setMember(r.object, "enabled", hujson.Bool(enabled))
}

func isEnabledKey(field hujson.ObjectMember) bool {
	return strings.EqualFold(strings.TrimSpace(stringOf(field.Name.Value)), "enabled")
}

// member returns the last value of key, the one that other hosts' parsers take.
func member(object *hujson.Object, key string) *hujson.Value {
	for at, field := range slices.Backward(object.Members) {
		if stringOf(field.Name.Value) == key {
			return &object.Members[at].Value
		}
	}
	return nil
}

func setMember(object *hujson.Object, key string, value hujson.ValueTrimmed) *hujson.Value {
	if member(object, key) == nil {
		object.Members = append(object.Members, hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key)}})
	}
	slot := member(object, key)
	slot.Value = value
	return slot
}

func text(object *hujson.Object, key string) string {
	if value := member(object, key); value != nil {
		return strings.TrimSpace(stringOf(value.Value))
	}
	return ""
}

// stringOf returns the text of a JSON string, and "" for any other value.
func stringOf(value hujson.ValueTrimmed) string {
	literal, ok := value.(hujson.Literal)
	switch {
	case !ok || literal.Kind() != '"':
		return ""
	case slices.Contains(literal, '\\'):
		return literal.String()
	}
	return string(literal[1 : len(literal)-1]) // Spares a JSON decoder per key on every turn.
}

func spelling(value hujson.ValueTrimmed) string {
	literal, _ := value.(hujson.Literal)
	return string(literal)
}
