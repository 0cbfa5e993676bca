// Package sample makes up reports for the tests of the gate and the renderers.
package sample

import (
	"fmt"
	"strings"
	"time"

	"github.com/skillconform/skillconform/reports"
)

// Hostile is text that would act in a terminal, a CI log, Markdown, HTML or XML if it were not escaped.
const Hostile = "</script><img src=x onerror=alert(1)>]]>\x1b[2J\u009b\u202e\x00\xff\r\n::error::owned ##[error]owned\n```\n| [click](http://owned.invalid) **bold**"

var titles = []string{
	"A retrieved skill is kept", "A kept skill is served from disk, once", "Another host's install is served",
	"Another host's own skills are served", "A skill added by hand is seen on the next turn", "The user can hide one host from the others",
	"An uninstall removes the whole folder", "A failed update keeps the old version", "A corrupt registry costs no turn",
}

// Profile is a profile's name, the letter of its requirements, and their number.
type Profile struct {
	Name, Letter string
	Size         int
}

// Passing is a run in which the hosts pass two or three scenarios of each requirement, in both modes.
func Passing(profiles []Profile, hosts ...string) *reports.Report {
	r := &reports.Report{
		Schema: reports.Schema, Kit: reports.Kit{Version: "v0.7.3", SuiteDigest: "5d41402abc4b"},
		Environment: reports.Environment{OS: "linux", Arch: "amd64", Go: "go1.26.0", CPUs: 2},
		StartedAt:   time.Date(2027, 1, 2, 15, 4, 5, 0, time.UTC), DurationMS: 48_210, Catalog: "embedded", Model: "direct",
	}
	var names []string
	for _, profile := range profiles {
		names = append(names, profile.Name)
		for i := range profile.Size {
			r.Requirements = append(r.Requirements, reports.Requirement{
				ID: fmt.Sprint(profile.Letter, i+1), Profile: profile.Name, Title: titles[i%len(titles)],
				Text: "A conforming host serves a skill under `skills/` on the next turn, exactly once, with no restart and after one.",
			})
		}
	}
	for _, name := range hosts {
		modes := []reports.Mode{{Name: "auto", Driver: "hook"}, {Name: "on_demand", Driver: "mcp"}}
		r.Hosts = append(r.Hosts, reports.Host{Name: name, Profiles: names, Modes: modes})
		for i, requirement := range r.Requirements {
			for _, scenario := range []string{"With a flat bundle", "With a wrapped bundle", "After a restart"}[:min(3, 2+i%3)] {
				for _, mode := range modes {
					r.Results = append(r.Results, passed(reports.Case{
						Kind: reports.KindScenario, Host: name, Mode: mode.Name, Profile: requirement.Profile, Requirement: requirement.ID, Scenario: scenario,
					}))
				}
			}
		}
	}
	return r
}

// Core is a passing run of S1 to S9.
func Core(hosts ...string) *reports.Report { return Passing([]Profile{{"core", "S", 9}}, hosts...) }

func passed(c reports.Case) reports.Result {
	return reports.Result{
		Case: c, Verdict: reports.Pass, DurationMS: 120,
		Repeat: fmt.Sprintf("skillconform run --sim %s --only %s --mode %s", c.Host, c.Requirement, c.Mode),
		Steps: []reports.Step{
			{Keyword: "Given", Text: `the catalogue offers "invoice-audit"`, Status: reports.StepPassed},
			{Keyword: "When", Text: "the host takes a turn about invoices", Status: reports.StepPassed},
			{Keyword: "Then", Text: `the host serves "invoice-audit" from disk, once`, Status: reports.StepPassed},
			{Keyword: "And", Text: "skills/ holds one folder", Status: reports.StepPassed},
		},
	}
}

// On selects the cases of a host, mode and requirement, each of which may be "" for any.
func On(host, mode, requirement string) func(reports.Case) bool {
	return func(c reports.Case) bool {
		return c.Kind == reports.KindScenario && (host == "" || c.Host == host) && (mode == "" || c.Mode == mode) &&
			(requirement == "" || c.Requirement == requirement)
	}
}

// Spoil gives the selected cases another verdict, and returns their results.
func Spoil(r *reports.Report, verdict reports.Verdict, selected func(reports.Case) bool) []*reports.Result {
	var spoiled []*reports.Result
	for i := range r.Results {
		result := &r.Results[i]
		if !selected(result.Case) {
			continue
		}
		result.Verdict = verdict
		result.Steps[2].Status, result.Steps[3].Status = reports.StepStopped, reports.StepSkipped
		switch token := fmt.Sprintf("canary-%08x", 0x9e3779b1*uint32(i)); verdict {
		case reports.Fail:
			result.Reason, result.Want = "the skill was served twice", "one heading [local/invoice-audit] with "+token
			result.Got = "### Skill: invoice-audit  [local/invoice-audit]\n### Skill: invoice-audit  [hub/invoice-audit]"
		case reports.Blocked:
			result.Reason, result.Unblock = "no container engine answers", "start Docker, or run with --catalog embedded"
		default:
			result.Reason, result.Direct = "the model never called skill_search", reports.Pass
		}
		result.Evidence = []reports.Evidence{{Name: "transcript", Text: "> audit these invoices\n" + result.Got}, {Name: "stderr", Text: "scanned 2 directories"}}
		spoiled = append(spoiled, result)
	}
	return spoiled
}

// LeaveOut moves the selected cases to the list of what was not run.
func LeaveOut(r *reports.Report, without string, selected func(reports.Case) bool) {
	reason := "not selected by --only"
	if without != "" {
		reason = "the host declares no " + without + " command"
	}
	kept := []reports.Result{}
	for _, result := range r.Results {
		if selected(result.Case) {
			r.NotRun = append(r.NotRun, reports.NotRun{Case: result.Case, Reason: reason, Without: without})
		} else {
			kept = append(kept, result)
		}
	}
	r.Results = kept
}

// AddPairsAndStories adds passing results for every ordered pair of hosts, and a dozen stories.
func AddPairsAndStories(r *reports.Report) {
	for _, writer := range r.Hosts {
		for _, reader := range r.Hosts {
			for _, mode := range reader.Modes {
				for _, id := range []string{"S3", "S4", "S6"} {
					c := reports.Case{Kind: reports.KindPair, Host: reader.Name, Peer: writer.Name, Mode: mode.Name, Profile: "core", Requirement: id, Scenario: "With a flat bundle"}
					if writer.Name != reader.Name {
						r.Results = append(r.Results, passed(c))
					}
				}
			}
		}
	}
	for _, name := range strings.Fields("all-join relay opt-out mending crowd killed edits pairs shadowing manager requires seeding") {
		r.Results = append(r.Results, passed(reports.Case{Kind: reports.KindStory, Scenario: name}))
	}
}

// Full has the size of a full run, and every verdict.
func Full() *reports.Report {
	r := Passing([]Profile{
		{"core", "S", 16}, {"interop", "I", 8}, {"delivery", "P", 6}, {"resilience", "R", 16},
		{"files", "F", 8}, {"precedence", "L", 5}, {"manager", "M", 8}, {"seeding", "G", 4},
	}, "openclaw1", "openclaw2", "deepseek-harness", "raven", "hermes", "workbuddy")
	for i := range r.Hosts {
		r.Hosts[i].Simulated = true
	}
	AddPairsAndStories(r)
	Spoil(r, reports.Fail, On("raven", "", "S2"))
	Spoil(r, reports.Fail, On("workbuddy", "auto", "R6"))[0].Runs = []reports.Verdict{reports.Pass, reports.Fail, reports.Pass}
	Spoil(r, reports.Inconclusive, On("deepseek-harness", "on_demand", "S5"))
	Spoil(r, reports.Blocked, On("raven", "", "S8"))
	Spoil(r, reports.Fail, func(c reports.Case) bool { return c.Peer == "hermes" && c.Host == "raven" && c.Requirement == "S4" })
	LeaveOut(r, "uninstall", On("workbuddy", "", "S7"))
	return r
}

// Poisoned has Hostile in every text that comes from a host, its file or a baseline.
func Poisoned() *reports.Report {
	r := Core(Hostile, "plain")
	r.Hosts[0].Version = Hostile
	AddPairsAndStories(r)
	for _, result := range Spoil(r, reports.Fail, On(Hostile, "auto", "S2")) {
		result.Reason, result.Want, result.Got, result.Unblock, result.Known = Hostile, Hostile, Hostile, Hostile, Hostile
		result.Steps[2].Text, result.Evidence = Hostile, []reports.Evidence{{Name: Hostile, Text: Hostile}}
	}
	LeaveOut(r, Hostile, On("plain", "", "S7"))
	r.Gate = &reports.Gate{ExitCode: 1, Reason: Hostile, Baseline: Hostile, Stale: []reports.StaleEntry{{Line: 1, Message: Hostile}}}
	return r
}
