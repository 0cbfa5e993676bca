package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/skillconform/skillconform/hostsim/sim"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/markdown"
	"github.com/skillconform/skillconform/steps/runner"
	"github.com/skillconform/skillconform/steps/suite"
)

// This runs no case. It checks only that the file is what a full run would give if every planned case passed.
// That they do pass is shown by .ci/run, which compares the file with a real run.
func TestReferenceListsEveryPlannedCaseAsPassed(t *testing.T) {
	all, err := suite.Embedded()
	check(t, err)
	selection := runner.Selection{Stories: true}
	for _, name := range sim.Names() {
		host, err := sim.Host(name, nil)
		check(t, err)
		selection.Hosts = append(selection.Hosts, host)
	}
	plan, err := runner.NewPlan(all, selection)
	check(t, err)
	planned := &reports.Report{Requirements: plan.Requirements, Hosts: plan.Hosts, NotRun: plan.NotRun}
	for _, c := range plan.Cases {
		planned.Results = append(planned.Results, reports.Result{Case: c.ID(), Verdict: reports.Pass})
	}

	committed, err := os.ReadFile("../../reports/reference.md")
	check(t, err)
	if changes := diff.Diff("reference.md", committed, "the plan", markdown.Reference(planned)); changes != nil {
		t.Errorf("reports/reference.md is out of date: run make reference\n%s", changes)
	}
}

func TestTheDemoNeedsEachVerdictFromHostsThatWork(t *testing.T) {
	var full []reports.Result
	for _, verdict := range reports.WorstFirst() {
		full = append(full, reports.Result{Verdict: verdict})
	}
	check(t, allFour(full))
	refused := map[string][]reports.Result{
		"dead fails every case": slices.Concat(full, []reports.Result{{Case: reports.Case{Host: "dead"}, Verdict: reports.Fail}}),
	}
	for i, result := range full {
		refused["no "+result.Verdict.String()] = slices.Concat(full[:i], full[i+1:])
	}
	for want, results := range refused {
		if err := allFour(results); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
