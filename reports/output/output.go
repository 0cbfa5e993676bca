// Package output writes the directory that a run leaves behind.
package output

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/badge"
	"github.com/skillconform/skillconform/reports/cucumber"
	"github.com/skillconform/skillconform/reports/internal/disk"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/junit"
	"github.com/skillconform/skillconform/reports/markdown"
	"github.com/skillconform/skillconform/reports/page"
	"github.com/skillconform/skillconform/reports/view"
)

const (
	badgeFolder    = "badges"
	evidenceFolder = "evidence"
)

var formats = map[string]func(*reports.Report) ([]byte, error){
	reports.FileName: reports.Encode,
	"report.md":      func(r *reports.Report) ([]byte, error) { return markdown.Report(r), nil },
	"report.html":    page.Render,
	"junit.xml":      junit.Render,
	"cucumber.json":  cucumber.Render,
}

// Check tells before a run whether its report could be written to dir, which it creates.
func Check(dir string) error {
	earlier, err := openManifest(dir)
	if err != nil {
		return err
	}
	return errors.Join(earlier.refuseForeign(maps.Keys(formats)), earlier.save(nil))
}

// Write puts every format of the report into dir, each file atomically. It removes what an
// earlier run wrote there and this one does not, and leaves every other file alone.
func Write(dir string, r *reports.Report) error {
	files, err := render(r)
	if err != nil {
		return err
	}
	earlier, err := openManifest(dir)
	if err != nil {
		return err
	}
	if err := earlier.refuseForeign(maps.Keys(files)); err != nil {
		return err
	}
	// Listed before they exist, so that the next run can clear up after one that is killed here.
	if err := earlier.save(files); err != nil {
		return err
	}
	var writers errgroup.Group
	writers.SetLimit(16) // each write waits for the disk, and a bad run has thousands
	for name, data := range files {
		writers.Go(func() error { return disk.Write(filepath.Join(dir, name), data) })
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	return earlier.replaceWith(files)
}

func render(r *reports.Report) (map[string][]byte, error) {
	if err := r.Validate(); err != nil {
		return nil, fmt.Errorf("the record of the run is unsound: %w", err)
	}
	files := map[string][]byte{}
	for name, format := range formats {
		data, err := format(r)
		if err != nil {
			return nil, fmt.Errorf("cannot render %s: %w", name, err)
		}
		files[name] = data
	}
	for _, standing := range view.Of(r).Standings {
		files[path.Join(badgeFolder, badge.FileName(standing.Name))] = badge.Render(standing)
	}
	for _, result := range r.Results {
		if result.Verdict != reports.Pass {
			files[path.Join(evidenceFolder, result.Key().ID()+".txt")] = evidence(result)
		}
	}
	return files, nil
}

// evidence is inert, since people print such files to a terminal or a CI log.
func evidence(result reports.Result) []byte {
	parts := []string{fmt.Sprintf("skillconform: %s %s\n%s", result.Verdict, plain.Line(result.Key().String()), view.Account(result))}
	for _, item := range result.Evidence {
		parts = append(parts, fmt.Sprintf("==== %s ====\n%s", plain.Line(item.Name), strings.TrimRight(plain.Block(item.Text), "\n")))
	}
	return []byte(plain.Log(strings.Join(parts, "\n\n")) + "\n")
}
