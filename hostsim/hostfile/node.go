package hostfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// reader walks a host file, and collects every mistake with its line.
type reader struct {
	path     string
	mistakes []error
}

func (r *reader) fail(at *yaml.Node, format string, args ...any) {
	r.mistakes = append(r.mistakes, fmt.Errorf("%s:%d: %s", r.path, at.Line, fmt.Sprintf(format, args...)))
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isEmpty(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// pairs visits a mapping. A key with no value counts as absent, as when the lines below it are commented out.
func (r *reader) pairs(node *yaml.Node, what string, visit func(key, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		r.fail(node, "%s must be a mapping of keys to values", what)
		return
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if value := resolve(pair[1]); !isEmpty(value) {
			visit(pair[0], value)
		}
	}
}

// fields visits a mapping with a fixed set of keys.
func (r *reader) fields(node *yaml.Node, what string, known map[string]func(*yaml.Node)) {
	r.pairs(node, what, func(key, value *yaml.Node) {
		if read, ok := known[key.Value]; ok {
			read(value)
			return
		}
		r.fail(key, "unknown key %q in %s: the keys are %s", key.Value, what, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
	})
}

// text takes a scalar as it was typed, so that version 1.10 stays that.
func (r *reader) text(node *yaml.Node, what string, placeholders []string) string {
	if node = resolve(node); node.Kind != yaml.ScalarNode {
		r.fail(node, "%s must be text", what)
		return ""
	}
	r.checkPlaceholders(node, placeholders)
	return node.Value
}

// list takes a lone scalar for a list of one.
func (r *reader) list(node *yaml.Node, what string, placeholders []string) []string {
	var items []string
	for _, item := range itemsOf(node) {
		items = append(items, r.text(item, "each item of "+what, placeholders))
	}
	return items
}

func itemsOf(node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	return node.Content
}

func (r *reader) checkPlaceholders(node *yaml.Node, known []string) {
	for _, found := range placeholder.FindAllStringSubmatch(node.Value, -1) {
		if !strings.HasPrefix(found[0], "$$") && !slices.Contains(known, found[1]) {
			r.fail(node, "%s is no placeholder here: use one of %s, or write $%s for the text itself", found[0], strings.Join(known, ", "), found[0])
		}
	}
	for _, child := range node.Content {
		r.checkPlaceholders(child, known)
	}
}
