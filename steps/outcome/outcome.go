// Package outcome holds the errors that are verdicts. Any other error of a step is a fault of the kit.
package outcome

import (
	"fmt"

	"github.com/skillconform/skillconform/reports"
)

// Error is a verdict other than PASS.
type Error struct {
	Verdict           reports.Verdict
	Reason, Want, Got string
	Unblock           string
	// Cause is the driver's error, where the host did not take its turn at all.
	Cause error
}

func (e *Error) Error() string { return e.Reason }

func (e *Error) Unwrap() error { return e.Cause }

// Fail says that the host did something other than what was wanted.
func Fail(want, got, reason string, args ...any) error {
	return &Error{Verdict: reports.Fail, Want: want, Got: got, Reason: fmt.Sprintf(reason, args...)}
}

// Inconclusive says that the host did its part, and the claim was not exercised.
func Inconclusive(reason string, args ...any) error {
	return &Error{Verdict: reports.Inconclusive, Reason: fmt.Sprintf(reason, args...)}
}

// Blocked says that the case cannot run here, and what would let it.
func Blocked(unblock, reason string, args ...any) *Error {
	return &Error{Verdict: reports.Blocked, Unblock: unblock, Reason: fmt.Sprintf(reason, args...)}
}

// NoManager blocks a case for want of skill_manager.
func NoManager(reason string) *Error {
	return Blocked("name the MCP server that has skill_manager under manager in a host file", "%s", reason)
}
