package gate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/disk"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

const newBaseline = `# Results other than PASS that skillconform is to expect. Say in each reason why it is accepted.
# A baseline keeps CI green and never certifies.
format: 1
`

// WriteBaseline brings the baseline at path in line with the run, or creates it, and
// returns what it wrote. Reasons, comments and the entries of cases that the run left
// out stay. A file that it cannot read as a baseline is never overwritten.
func WriteBaseline(path string, r *reports.Report, suite Suite) (*Baseline, error) {
	if r.Incomplete != "" || len(r.Results) == 0 {
		return nil, fmt.Errorf("%s is left as it is: a baseline is written only from a complete run", path)
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte(newBaseline)
	}
	baseline, err := parse(path, data)
	if err != nil {
		return nil, fmt.Errorf("%w\nThe file is left as it is: mend it, or write to another", err)
	}
	baseline.update(r, suite)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(baseline.document), encoder.Close()); err != nil {
		return nil, err
	}
	written, err := parse(path, out.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s is left as it is, since it would not read back: %w", path, err)
	}
	return written, disk.WriteThrough(path, out.Bytes())
}

// Len is the number of entries.
func (b *Baseline) Len() int { return len(b.entries) }

func (b *Baseline) update(r *reports.Report, suite Suite) {
	run := b.index(r, suite)
	var entries []*yaml.Node
	listed := map[reports.Key]bool{}
	for _, old := range b.entries {
		result := run.results[old.key]
		if result == nil && run.namesNothing(old.key) != "" || result != nil && result.Verdict == reports.Pass {
			continue
		}
		spellOutAliases(old.node)
		if result != nil {
			valueOf(old.node, "verdict").Value = result.Verdict.String()
		}
		entries, listed[old.key] = append(entries, old.node), true
	}
	for _, result := range view.Sorted(r) {
		if result.Verdict != reports.Pass && !listed[result.Key()] {
			entries = append(entries, newEntry(result))
		}
	}
	names := slices.Clone(b.hosts)
	for _, host := range r.Hosts {
		names = append(names, host.Name)
	}
	slices.Sort(names)
	var hosts []*yaml.Node
	for _, name := range slices.Compact(names) {
		hosts = append(hosts, scalar(name))
	}
	root := b.document.Content[0]
	if !slices.Equal(slices.Compact(names), slices.Sorted(slices.Values(b.hosts))) {
		setList(root, "hosts", hosts)
	}
	setList(root, "known", entries)
}

// spellOutAliases frees an entry from the entry that holds an anchor, which may be about to go.
func spellOutAliases(entry *yaml.Node) {
	for _, value := range entry.Content {
		if value.Kind == yaml.AliasNode {
			value.SetString(value.Alias.Value)
			value.Alias = nil
		}
	}
}

func newEntry(result reports.Result) *yaml.Node {
	key := result.Key()
	fields := []string{"host", key.Host, "peer", key.Peer, "mode", key.Mode, "requirement", key.Requirement, "scenario", key.Scenario}
	if result.Kind == reports.KindStory {
		fields = []string{"story", key.Scenario}
	}
	reason := cmp.Or(plain.Clip(plain.Line(result.Reason), 1, 200), "no reason was recorded")
	node := &yaml.Node{Kind: yaml.MappingNode}
	for pair := range slices.Chunk(append(fields, "verdict", result.Verdict.String(), "reason", reason), 2) {
		if pair[1] != "" {
			node.Content = append(node.Content, scalar(pair[0]), scalar(pair[1]))
		}
	}
	return node
}

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if text != plain.Line(text) {
		node.Style = yaml.DoubleQuotedStyle // the one style that holds any text
	}
	return node
}

func setList(mapping *yaml.Node, key string, items []*yaml.Node) {
	list := valueOf(mapping, key)
	if list == nil {
		list = &yaml.Node{}
		mapping.Content = append(mapping.Content, scalar(key), list)
	}
	list.Kind, list.Tag, list.Value, list.Style, list.Content = yaml.SequenceNode, "", "", 0, items
}
