// Package junit renders a report as the JUnit XML that CI systems show.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Time   string  `xml:"time,attr"`
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Time  string     `xml:"time,attr"`
	Cases []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string `xml:"name,attr"`
	Class   string `xml:"classname,attr"`
	Time    string `xml:"time,attr"`
	Failure *note  `xml:"failure"`
	Error   *note  `xml:"error"`
	Skipped *note  `xml:"skipped"`

	milliseconds int64
}

type note struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// Render returns junit.xml. Only a PASS reads as passed, and the file is red just when the gate is.
func Render(r *reports.Report) ([]byte, error) {
	var cases []testCase
	for _, result := range view.Sorted(r) {
		cases = append(cases, fromResult(result, r.Gate))
	}
	for _, left := range r.NotRun {
		skipped := newCase(left.Case, 0)
		skipped.Skipped = &note{Message: plain.Line("not run: " + left.Reason)}
		cases = append(cases, skipped)
	}
	cases = append(cases, fromGate(r)...)
	root := suites{Name: "skillconform", counts: count(cases), Time: seconds(r.DurationMS)}
	for _, same := range group.By(cases, func(c testCase) string { return c.Class }) {
		var total int64
		for _, c := range same {
			total += c.milliseconds
		}
		root.Suites = append(root.Suites, suite{same[0].Class, count(same), seconds(total), same})
	}
	data, err := xml.MarshalIndent(root, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

func newCase(c reports.Case, milliseconds int64) testCase {
	key := c.Key()
	class := cmp.Or(plain.Join(".", key.Subject(), key.Mode), "stories")
	return testCase{Name: plain.Line(key.Title()), Class: plain.Line(class), Time: seconds(milliseconds), milliseconds: milliseconds}
}

func fromResult(result reports.Result, gate *reports.Gate) testCase {
	c := newCase(result.Case, result.DurationMS)
	message := plain.Line(result.Verdict.String() + ": " + plain.Clip(result.Reason, 1, 300))
	switch {
	case result.Verdict == reports.Pass:
	case gate.Excuses(result):
		c.Skipped = &note{Message: message, Text: view.Account(result)}
	case result.Verdict == reports.Fail:
		c.Failure = &note{message, result.Verdict.String(), view.Account(result)}
	default:
		c.Error = &note{message, result.Verdict.String(), view.Account(result)}
	}
	return c
}

// fromGate adds a case for what fails a run although no result shows it.
func fromGate(r *reports.Report) []testCase {
	c := testCase{Class: "gate", Time: seconds(0)}
	switch stale := (&view.View{Report: r}).Stale(); {
	case r.Incomplete != "" || len(r.Results) == 0:
		c.Name, c.Error = "The run is complete", &note{Message: plain.Line(cmp.Or(r.Incomplete, "no scenario was run"))}
	case len(stale) > 0:
		c.Name, c.Failure = "The baseline is current", &note{Message: plain.Line(stale[0]), Text: plain.Block(strings.Join(stale, "\n"))}
	default:
		return nil
	}
	return []testCase{c}
}

func count(cases []testCase) counts {
	total := counts{Tests: len(cases)}
	for _, c := range cases {
		switch {
		case c.Failure != nil:
			total.Failures++
		case c.Error != nil:
			total.Errors++
		case c.Skipped != nil:
			total.Skipped++
		}
	}
	return total
}

func seconds(milliseconds int64) string { return fmt.Sprintf("%.3f", float64(milliseconds)/1000) }
