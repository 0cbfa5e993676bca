package gate

import (
	"fmt"
	"slices"

	"github.com/skillconform/skillconform/reports"
)

// Suite lists what exists, whether or not a run selected it. It tells an entry
// of a baseline that was left out of this run from one that names nothing.
type Suite struct {
	// Cases needs only Kind, Requirement and Scenario, once for each scenario and story.
	Cases []reports.Case
	// Hosts are the names of the simulated hosts.
	Hosts []string
}

// mark notes the baseline's reason on each result that it expects, and returns the stale entries.
func (b *Baseline) mark(r *reports.Report, suite Suite) []reports.StaleEntry {
	run := b.index(r, suite)
	var stale []reports.StaleEntry
	for _, entry := range b.entries {
		var complaint string
		switch result := run.results[entry.key]; {
		case result == nil:
			if why := run.namesNothing(entry.key); why != "" {
				complaint = "names nothing: " + why
			}
		case result.Verdict == entry.verdict:
			result.Known = entry.reason
		case result.Verdict == reports.Pass:
			complaint = "now passes: remove the entry"
		default:
			complaint = fmt.Sprintf("was %s and is now %s: look into it, then change the entry", entry.verdict, result.Verdict)
		}
		if complaint != "" {
			stale = append(stale, reports.StaleEntry{Line: entry.node.Line, Message: entry.key.String() + " " + complaint})
		}
	}
	return stale
}

type scenario struct{ requirement, name string }

// runIndex answers questions about a case that a baseline names.
type runIndex struct {
	results   map[reports.Key]*reports.Result
	notRun    map[reports.Key]reports.NotRun
	scenarios map[scenario]bool
	// ran holds the keys of the results, without their scenario.
	ran       map[reports.Key]bool
	tested    map[string]reports.Host
	elsewhere []string
}

func (b *Baseline) index(r *reports.Report, suite Suite) runIndex {
	run := runIndex{
		results: map[reports.Key]*reports.Result{}, notRun: map[reports.Key]reports.NotRun{},
		scenarios: map[scenario]bool{}, ran: map[reports.Key]bool{}, tested: map[string]reports.Host{},
		elsewhere: slices.Concat(suite.Hosts, b.hosts),
	}
	exists := func(key reports.Key) { run.scenarios[scenario{key.Requirement, key.Scenario}] = true }
	for _, c := range suite.Cases {
		exists(c.Key())
	}
	for _, left := range r.NotRun {
		exists(left.Key())
		run.notRun[left.Key()] = left
	}
	for i, result := range r.Results {
		key := result.Key()
		exists(key)
		run.results[key] = &r.Results[i]
		key.Scenario = ""
		run.ran[key] = r.Incomplete == ""
	}
	for _, host := range r.Hosts {
		run.tested[host.Name] = host
	}
	return run
}

// namesNothing says why no run could give the case a result, or "" if this run merely left it out.
func (run runIndex) namesNothing(key reports.Key) string {
	if left, listed := run.notRun[key]; listed {
		if left.Without == "" {
			return ""
		}
		return fmt.Sprintf("it does not apply to a host without %s; remove the entry", left.Without)
	}
	if !run.scenarios[scenario{key.Requirement, key.Scenario}] {
		return "the suite has no such scenario; `skillconform list` shows their names"
	}
	if key.Host == "" {
		return ""
	}
	for _, name := range []string{key.Host, key.Peer} {
		if _, tested := run.tested[name]; name != "" && !tested && !slices.Contains(run.elsewhere, name) {
			return fmt.Sprintf(`this run has no host %q; if another run tests it, add it to the baseline's "hosts"`, name)
		}
	}
	key.Scenario = ""
	if run.ran[key] {
		return "the scenario is not run in this way; remove the entry"
	}
	return ""
}
