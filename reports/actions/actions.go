// Package actions tells GitHub Actions about a run, through a step summary and annotations.
package actions

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/markdown"
	"github.com/skillconform/skillconform/reports/view"
)

// GitHub's limits for one step. It drops a larger summary whole.
const (
	annotationsPerLevel = 10
	summaryBytes        = 1 << 20
)

// Publish writes annotations to stdout and appends to the step summary. Outside GitHub Actions it does nothing.
func Publish(stdout io.Writer, getenv func(string) string, r *reports.Report) error {
	if getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	_, err := io.WriteString(stdout, annotations(view.Of(r)))
	if path := getenv("GITHUB_STEP_SUMMARY"); path != "" {
		err = errors.Join(err, appendSummary(path, r))
	}
	return err
}

func appendSummary(path string, r *reports.Report) error {
	summary := markdown.Report(r)
	if info, err := os.Stat(path); len(summary) > summaryBytes || err == nil && info.Size()+int64(len(summary)) > summaryBytes {
		summary = fmt.Appendf(nil, "skillconform: %s. The report is too long for a step summary: see report.html.\n", reports.Count(r.Results))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	_, err = file.Write(append([]byte("\n"), summary...))
	return errors.Join(err, file.Close())
}

var (
	inMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	inProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// annotations makes an error of what fails the gate, and a warning of what was let through.
func annotations(v *view.View) string {
	var out strings.Builder
	written := map[string]int{}
	annotate := func(level, title, message string) {
		if written[level]++; written[level] <= annotationsPerLevel {
			title, message = plain.Log(plain.Line(title)), plain.Log(plain.Block(message))
			fmt.Fprintf(&out, "::%s title=%s::%s\n", level, inProperty.Replace(title), inMessage.Replace(message))
		}
	}
	if gate := v.Report.Gate; gate != nil && gate.ExitCode != reports.ExitPassed {
		annotate("error", "skillconform", plain.Clip(strings.Join(append([]string{v.Outcome()}, v.Stale()...), "\n"), 20, 4000))
	}
	for _, problem := range v.Problems {
		level := "error"
		if problem.Excused || problem.Verdict == reports.Pass {
			level = "warning"
		}
		result := problem.Result
		for _, text := range []*string{&result.Reason, &result.Want, &result.Got} {
			*text = plain.Clip(*text, 8, 600)
		}
		annotate(level, result.Verdict.String()+" "+result.Key().Title(), plain.Join("\n", problem.Where, view.Account(result)))
	}
	return out.String()
}
