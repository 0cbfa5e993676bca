package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FileName is the record's name in an output directory.
const FileName = "report.json"

// Encode returns report.json, with the certificates derived afresh. It refuses what Decode would.
func Encode(r *Report) ([]byte, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	record := *r
	record.Schema = Schema
	record.Certificates = list(r.Certify())
	record.Requirements, record.NotRun = list(r.Requirements), list(r.NotRun)
	record.Hosts, record.Results = list(r.Hosts), list(r.Results)
	for i, host := range record.Hosts {
		record.Hosts[i].Profiles, record.Hosts[i].Modes = list(host.Profiles), list(host.Modes)
	}
	for i, result := range record.Results {
		record.Results[i].Steps, record.Results[i].Evidence = list(result.Steps), list(result.Evidence)
	}
	data, err := json.MarshalIndent(record, "", "  ")
	return append(data, '\n'), err
}

// list copies items into a slice that is written as [] and never as null.
func list[T any](items []T) []T { return append([]T{}, items...) }

// Read opens a report.json, or the one in the directory at path.
func Read(path string) (*Report, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the report: %w", err)
	}
	report, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// Decode reads report.json. Keys that it does not know are ignored.
func Decode(data []byte) (*Report, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	// The version is read first, since a later format may give any other key a new type.
	var head struct {
		Schema int `json:"schema"`
	}
	const wayOut = "give the " + FileName + " that `skillconform run` wrote"
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, fmt.Errorf("not a report (%w): %s", locate(err, data), wayOut)
	}
	if head.Schema > Schema {
		return nil, fmt.Errorf("the report has schema %d and this skillconform reads up to %d: use a newer skillconform", head.Schema, Schema)
	}
	if head.Schema < 1 {
		return nil, errors.New(`not a report (it has no "schema"): ` + wayOut)
	}
	var report Report
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, fmt.Errorf("the report is damaged: %w", locate(err, data))
	}
	if report.Results == nil {
		return nil, errors.New(`not a report (it has no "results"): ` + wayOut)
	}
	if err := report.Validate(); err != nil {
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	return &report, nil
}

// locate adds the line to an error of encoding/json, and drops the names of Go types.
func locate(err error, data []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: unexpected %s at %q", line(mistyped.Offset), mistyped.Value, "."+mistyped.Field)
	}
	return err
}

// Validate refuses a record that could be read in two ways, or could hide a verdict.
func (r *Report) Validate() error {
	hosts := map[string]bool{}
	for _, host := range r.Hosts {
		if host.Name == "" || hosts[host.Name] {
			return fmt.Errorf("each host needs a name of its own, and %q is not one", host.Name)
		}
		hosts[host.Name] = true
	}
	seen := map[Key]bool{}
	for _, result := range r.Results {
		key := result.Key()
		switch {
		case !slices.Contains([]Kind{KindScenario, KindPair, KindStory}, result.Kind):
			return fmt.Errorf("%q has the unknown kind %q", key, result.Kind)
		case !result.Verdict.valid():
			return fmt.Errorf("%q has no verdict", key)
		case len(result.Runs) > 0 && slices.Max(result.Runs) > result.Verdict:
			return fmt.Errorf("%q is %s although one of its runs is %s", key, result.Verdict, slices.Max(result.Runs))
		case result.Kind != KindStory && !hosts[result.Host]:
			return fmt.Errorf("%q belongs to no host of the report", key)
		case seen[key]:
			return fmt.Errorf("%q has two results", key)
		}
		seen[key] = true
	}
	return nil
}
