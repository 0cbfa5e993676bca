package registry

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const note = "Set a host's `enabled` to false to hide its skills from the other hosts. A deleted entry comes back when that host next runs."

// document is the file's syntax tree, edited in place so that all else stays.
type document struct {
	raw  []byte
	top  *hujson.Object
	list *hujson.Array
	// read is the rows of list, and nil after a change.
	read []row
}

func emptyDocument(raw []byte) *document {
	doc := &document{raw: raw, top: &hujson.Object{}, list: &hujson.Array{}}
	setMember(doc.top, "_note", hujson.String(note))
	setMember(doc.top, "hosts", doc.list)
	return doc
}

func parse(raw []byte) (*document, error) {
	tree, err := jsonfile.Parse(raw)
	if errors.Is(err, jsonfile.ErrEmpty) || err == nil && holdsNothing(tree.Value) {
		return emptyDocument(raw), nil
	}
	if err != nil {
		return nil, err
	}
	top, ok := tree.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New(`it must be an object with a list "hosts"`)
	}
	hosts := member(top, "hosts")
	if hosts == nil || holdsNothing(hosts.Value) {
		hosts = setMember(top, "hosts", &hujson.Array{})
	}
	list, ok := hosts.Value.(*hujson.Array)
	if !ok {
		return nil, errors.New(`"hosts" must be a list`)
	}
	return &document{raw: raw, top: top, list: list}, nil
}

// holdsNothing reports null, {} and [], which can be replaced with no loss.
func holdsNothing(value hujson.ValueTrimmed) bool {
	switch value := value.(type) {
	case *hujson.Object:
		return len(value.Members) == 0
	case *hujson.Array:
		return len(value.Elements) == 0
	}
	return value.Kind() == 'n'
}

// rows returns every object in the list, complete or not.
func (d *document) rows() []row {
	if d.read == nil {
		d.read = make([]row, 0, len(d.list.Elements))
		for _, element := range d.list.Elements {
			if object, ok := element.Value.(*hujson.Object); ok {
				d.read = append(d.read, readRow(object))
			}
		}
	}
	return d.read
}

func (d *document) rowsOf(id string) []row {
	return slices.DeleteFunc(slices.Clone(d.rows()), func(row row) bool { return id == "" || row.ID != id })
}

func (d *document) hosts() Hosts {
	hosts, seen := Hosts{Entries: []Entry{}}, map[string]bool{}
	for _, row := range d.rows() {
		if row.ID == "" || row.Dir == "" {
			continue
		}
		if !row.Enabled {
			hosts.hidden = append(hosts.hidden, row.Dir)
		}
		if !seen[row.ID] {
			seen[row.ID] = true
			hosts.Entries = append(hosts.Entries, row.Entry)
		}
	}
	return hosts
}

func (d *document) register(id, dir string) (changed bool) {
	rows := d.rowsOf(id)
	if len(rows) == 0 {
		d.add(Entry{ID: id, Dir: dir, Enabled: true})
		return true
	}
	// An entry that lacks only its directory is completed, since it may be an opt-out.
	own := rows[max(0, slices.IndexFunc(rows, func(row row) bool { return row.Dir != "" }))]
	if filepath.Clean(own.Dir) == dir {
		return false
	}
	setMember(own.object, "dir", hujson.String(dir))
	d.read = nil
	return true
}

func (d *document) add(entry Entry) {
	object := &hujson.Object{}
	setMember(object, "id", hujson.String(entry.ID))
	setMember(object, "dir", hujson.String(entry.Dir))
	setMember(object, "enabled", hujson.Bool(entry.Enabled))
	d.list.Elements = append(d.list.Elements, hujson.Value{Value: object})
	d.read = nil
}

func (d *document) setEnabled(id string, enabled bool) (changed bool, err error) {
	rows := d.rowsOf(id)
	if len(rows) == 0 {
		return false, d.unknownHost(id)
	}
	for _, row := range rows {
		if row.Enabled != enabled || row.misread {
			row.setEnabled(enabled)
			d.read, changed = nil, true
		}
	}
	return changed, nil
}

func (d *document) remove(doomed func(Entry) bool) (changed bool) {
	before := len(d.list.Elements)
	d.list.Elements = slices.DeleteFunc(d.list.Elements, func(element hujson.Value) bool {
		object, ok := element.Value.(*hujson.Object)
		return ok && doomed(readRow(object).Entry)
	})
	d.read = nil
	return len(d.list.Elements) < before
}

func (d *document) unknownHost(id string) error {
	var known []string
	for _, entry := range d.hosts().Entries {
		known = append(known, entry.ID)
	}
	return fmt.Errorf("%w: %q is not among %q", ErrUnknownHost, id, known)
}

// encode returns strict JSON, in which every host understands each opt-out.
func (d *document) encode() ([]byte, error) {
	for _, row := range d.rows() {
		if row.misread {
			row.setEnabled(false)
		}
	}
	tree := hujson.Value{Value: d.top}
	tree.Minimize()
	return jsonfile.Marshal(json.RawMessage(tree.Pack()))
}
