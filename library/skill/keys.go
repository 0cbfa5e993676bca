package skill

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// knownKey maps a spelling such as "when_to_use" or "Name" to its Key
// constant, and any other key to "".
func knownKey(key string) string {
	bare := func(text string) string {
		return strings.ReplaceAll(strings.ReplaceAll(text, "-", ""), "_", "")
	}
	switch strings.ToLower(bare(key)) {
	case "name":
		return KeyName
	case "description":
		return KeyDescription
	case "whentouse":
		return KeyWhenToUse
	case "metadata":
		return KeyMetadata
	case "disablemodelinvocation":
		return KeyDisableModelInvocation
	case "userinvocable":
		return KeyUserInvocable
	}
	return ""
}

func (s *Skill) readKeys(entries []entry) {
	for _, e := range entries {
		e.value = resolve(e.value)
		switch e.key {
		case KeyName:
			s.Name = oneLine(s.text(e))
		case KeyDescription:
			s.Description = s.prose(e)
		case KeyWhenToUse:
			s.WhenToUse = s.prose(e)
		case KeyDisableModelInvocation:
			s.ModelInvocable = !s.restricts(e, true)
		case KeyUserInvocable:
			s.UserInvocable = !s.restricts(e, false)
		case KeyMetadata:
			s.readMetadata(e)
		}
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func scalar(node *yaml.Node) string {
	if node == nil || node.Kind != yaml.ScalarNode || node.Tag == "!!null" {
		return ""
	}
	return node.Value
}

// text reads a value that is meant as text, whatever YAML made of it: to YAML,
// "[draft]" is a list, "Use when: asked" a map and "!important" a tag.
func (s *Skill) text(e entry) string {
	tagged := e.value.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(e.value.Tag, "!!")
	if e.value.Kind == yaml.ScalarNode && !tagged || s.Source.Flow {
		return scalar(e.value)
	}
	s.note(e, "is not text to YAML: read as plain text; quote the value to mend it")
	return plainText(e.lines)
}

// prose is text in which YAML may have taken "#4" for the start of a comment.
func (s *Skill) prose(e entry) string {
	text := s.text(e)
	if e.value.Kind != yaml.ScalarNode || e.value.Style != 0 || s.Source.Flow ||
		!slices.ContainsFunc(e.lines, func(l line) bool { return strings.Contains(l.text, "#") }) {
		return text
	}
	if whole := plainText(e.lines); strings.Count(whole, "#") > strings.Count(text, "#") {
		s.note(e, "has a # that YAML takes for a comment: kept as text; quote the value to mend it")
		return whole
	}
	return text
}

// restricts reads an invocation key, which restricts when it equals the given
// value. Whoever writes such a key means to restrict, so nonsense does too.
func (s *Skill) restricts(e entry, when bool) bool {
	if e.value.Tag == "!!null" {
		return false
	}
	if value, ok := plaintext.Bool(scalar(e.value)); ok {
		return value == when
	}
	s.note(e, "is neither true nor false: taken as a restriction")
	return true
}

func (s *Skill) readMetadata(e entry) {
	metadata := e.value
	// Some hosts allow only text here, so authors put JSON in a string.
	if text := scalar(metadata); strings.HasPrefix(text, "{") {
		metadata = parseMapping(text)
	}
	s.Track = TrackSkill
	switch track := Track(strings.ToLower(strings.TrimSpace(scalar(child(metadata, "track"))))); track {
	case TrackMemory:
		s.Track = track
	case TrackSkill, "":
	default:
		s.note(e, "has a track that is neither skill nor memory: taken as skill")
	}
	s.Requires = nil
	own := child(metadata, "requires")
	if own != nil && own.Kind == yaml.MappingNode {
		own = child(own, "skills")
	}
	s.require(e, own)
	s.require(e, child(child(child(metadata, "openclaw"), "requires"), "skills"))
}

// require adds a list of names, or names in one text with commas between them.
func (s *Skill) require(e entry, list *yaml.Node) {
	if list == nil {
		return
	}
	names := strings.Split(scalar(list), ",")
	if list.Kind == yaml.SequenceNode {
		for _, item := range list.Content {
			names = append(names, scalar(resolve(item)))
		}
		if slices.Contains(names[1:], "") {
			s.note(e, "requires something that is not a skill's name: that item is ignored")
		}
	}
	seen := map[string]bool{"": true}
	names, s.Requires = append(s.Requires, names...), nil
	for _, name := range names {
		if name = oneLine(name); !seen[name] {
			seen[name] = true
			s.Requires = append(s.Requires, name)
		}
	}
}

// child is the last value of a key in a mapping, or nil.
func child(mapping *yaml.Node, key string) *yaml.Node {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	for i := len(mapping.Content) - 2; i >= 0; i -= 2 {
		if mapping.Content[i].Value == key {
			return resolve(mapping.Content[i+1])
		}
	}
	return nil
}
