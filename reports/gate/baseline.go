package gate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/reports"
)

// Format is the version of the baseline format.
const Format = 1

// Baseline holds the results other than PASS that a project knows about.
type Baseline struct {
	path    string
	hosts   []string
	entries []entry
	// document is kept so that a rewrite keeps people's comments.
	document *yaml.Node
}

type entry struct {
	key     reports.Key
	verdict reports.Verdict
	reason  string
	node    *yaml.Node
}

// ReadBaseline opens a baseline. Its error names every mistake, each with its line.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline (--write-baseline makes one): %w", err)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Baseline, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf(`%s: the baseline is empty: start it with "format: %d", or make one with --write-baseline`, path, Format)
	}
	for err == nil {
		if err = decoder.Decode(&second); err == nil && !isNull(second.Content[0]) {
			return nil, fmt.Errorf(`%s:%d: a second YAML document starts here: remove the "---"`, path, second.Line)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w (a baseline is bare YAML in UTF-8: use plain spaces, not tabs or no-break spaces, and quote a text that holds a colon)", path, err)
	}
	p := parser{Baseline: Baseline{path: path, document: &document}}
	p.readDocument(document.Content[0])
	if len(p.mistakes) > 0 {
		return nil, errors.Join(p.mistakes...)
	}
	return &p.Baseline, nil
}

type parser struct {
	Baseline
	mistakes []error
}

func (p *parser) mistake(at *yaml.Node, message string) {
	p.mistakes = append(p.mistakes, fmt.Errorf("%s:%d: %s", p.path, at.Line, message))
}

func (p *parser) readDocument(root *yaml.Node) {
	// The version comes first, since a later format may have other keys.
	format := valueOf(root, "format")
	if format == nil {
		p.mistake(root, fmt.Sprintf(`not a baseline: it has no "format: %d"`, Format))
		return
	}
	switch version, _ := strconv.ParseFloat(p.text(format), 64); {
	case version > Format:
		p.mistake(format, fmt.Sprintf("the baseline has format %v and this skillconform reads up to %d: use a newer skillconform", version, Format))
		return
	case version != Format:
		p.mistake(format, fmt.Sprintf("%q is no format: want %d", format.Value, Format))
	}
	fields := p.fields(root, "format", "hosts", "known")
	for _, host := range p.items(fields["hosts"]) {
		p.hosts = append(p.hosts, p.text(host))
	}
	firstLine := map[reports.Key]int{}
	for _, item := range p.items(fields["known"]) {
		before := len(p.mistakes)
		read := p.readEntry(item)
		if line, repeated := firstLine[read.key]; repeated && len(p.mistakes) == before {
			p.mistake(item, fmt.Sprintf("the entry on line %d names the same case: keep one of them", line))
		}
		firstLine[read.key] = item.Line
		p.entries = append(p.entries, read)
	}
}

func (p *parser) readEntry(node *yaml.Node) entry {
	keys := []string{"host", "peer", "mode", "requirement", "scenario", "verdict", "reason"}
	if valueOf(node, "story") != nil {
		keys = []string{"story", "verdict", "reason"}
	}
	fields := p.fields(node, keys...)
	if fields == nil {
		return entry{}
	}
	text := map[string]string{}
	for _, key := range keys {
		if text[key] = p.text(fields[key]); strings.TrimSpace(text[key]) == "" && key != "peer" {
			p.mistake(node, fmt.Sprintf("the entry needs a %q", key))
		}
	}
	verdict, err := reports.ParseVerdict(text["verdict"])
	if text["verdict"] != "" && (err != nil || verdict == reports.Pass) {
		p.mistake(fields["verdict"], fmt.Sprintf("the verdict is %q: want FAIL, BLOCKED or INCONCLUSIVE", text["verdict"]))
	}
	mode := strings.ToLower(text["mode"])
	if !slices.Contains([]string{"", "auto", "on_demand"}, mode) {
		p.mistake(fields["mode"], fmt.Sprintf("the mode is %q: want auto or on_demand", text["mode"]))
	}
	// A name that was copied from a web page may hold no-break spaces.
	scenario := strings.ReplaceAll(text["scenario"]+text["story"], "\u00a0", " ")
	key := reports.Key{Host: text["host"], Peer: text["peer"], Mode: mode, Requirement: strings.ToUpper(text["requirement"]), Scenario: scenario}
	return entry{key, verdict, strings.TrimSpace(text["reason"]), node}
}

// fields returns the values of a mapping that may have the given keys, or nil for anything else.
func (p *parser) fields(node *yaml.Node, keys ...string) map[string]*yaml.Node {
	want := strings.Join(keys, ", ")
	if node.Kind != yaml.MappingNode {
		p.mistake(node, "want the keys "+want)
		return nil
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		switch key := pair[0].Value; {
		case !slices.Contains(keys, key):
			p.mistake(pair[0], fmt.Sprintf("unknown key %q: want %s", key, want))
		case fields[key] != nil:
			p.mistake(pair[0], fmt.Sprintf(`%q is given twice: remove one, or start a new entry with "- "`, key))
		default:
			fields[key] = pair[1]
		}
	}
	return fields
}

func (p *parser) items(node *yaml.Node) []*yaml.Node {
	if isNull(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		p.mistake(node, `want a list, each item starting with "- "`)
		return nil
	}
	return node.Content
}

// text returns a value as it was typed, so that a host named 1.10 keeps its name.
func (p *parser) text(node *yaml.Node) string {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if isNull(node) {
		return ""
	}
	if node.Kind != yaml.ScalarNode {
		p.mistake(node, "want one text here: put it in quotes, and write one entry for each case")
	}
	return node.Value
}

func isNull(node *yaml.Node) bool { return node == nil || node.Tag == "!!null" }

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}
