package reports

import "slices"

// The exit codes of a run.
const (
	ExitPassed = 0
	ExitFailed = 1
	// ExitUnusable is for bad usage, a run with no results, and a fault of the kit.
	ExitUnusable = 2
	// ExitUndecided is for an INCONCLUSIVE or BLOCKED that was not allowed, where nothing failed.
	ExitUndecided = 3
)

// Gate records how a run was turned into an exit code.
type Gate struct {
	ExitCode int    `json:"exit_code"`
	Reason   string `json:"reason"`
	// Allowed are the verdicts that --allow let through.
	Allowed []Verdict `json:"allowed,omitempty"`
	// Baseline is the name of the baseline file, without its folder.
	Baseline string `json:"baseline,omitempty"`
	// Stale lists the baseline's entries that no longer tell the truth.
	Stale []StaleEntry `json:"stale,omitempty"`
}

// StaleEntry is an entry of the baseline that must be changed or removed.
type StaleEntry struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Excuses tells whether a result other than PASS was let through, by the baseline or by --allow.
func (g *Gate) Excuses(result Result) bool {
	return g != nil && result.Verdict != Pass && (result.Known != "" || slices.Contains(g.Allowed, result.Verdict))
}
