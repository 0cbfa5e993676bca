package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Certificate says whether one host conforms to one profile in one mode.
type Certificate struct {
	Host      string `json:"host"`
	Profile   string `json:"profile"`
	Mode      string `json:"mode"`
	Certified bool   `json:"certified"`
	// Simulated marks a certificate that says nothing about the product of the host's name.
	Simulated bool `json:"simulated"`
	// Label is the certificate's scope in words: "core, auto, without uninstall".
	Label string `json:"label"`
	// Without names what the host lacks, so that some scenarios did not apply.
	Without []string `json:"without,omitempty"`
	// Reason says why the certificate is withheld.
	Reason string `json:"reason,omitempty"`
	// Requirements holds the worst verdict of each requirement that counts and has a result.
	Requirements map[string]Verdict `json:"requirements"`
}

// Worst is the worst verdict behind the certificate, or zero if nothing ran.
func (c Certificate) Worst() Verdict {
	var worst Verdict
	for _, verdict := range c.Requirements {
		worst = max(worst, verdict)
	}
	return worst
}

// Scope words what a certificate covers.
func Scope(profile, mode string, without []string) string {
	if len(without) == 0 {
		return profile + ", " + mode
	}
	return fmt.Sprintf("%s, %s, without %s", profile, mode, strings.Join(without, " and "))
}

// Certify derives a certificate for each host, profile and mode. It looks at
// verdicts alone, so neither a baseline nor --allow can earn one.
func (r *Report) Certify() []Certificate {
	results := group.Index(r.Results, func(result Result) claim { return claimOf(result.Case) })
	notRun := group.Index(r.NotRun, func(left NotRun) claim { return claimOf(left.Case) })
	var certificates []Certificate
	for _, host := range r.Hosts {
		for _, profile := range host.Profiles {
			claimed := claim{KindScenario, host.Name, profile}
			for _, mode := range host.Modes {
				certificate := Certificate{Host: host.Name, Profile: profile, Mode: mode.Name, Simulated: host.Simulated}
				certificates = append(certificates, r.judge(certificate, results[claimed], notRun[claimed]))
			}
		}
	}
	return certificates
}

type claim struct {
	kind          Kind
	host, profile string
}

func claimOf(c Case) claim { return claim{c.Kind, c.Host, c.Profile} }

// judge completes a certificate from the cases of its host and profile, in all modes.
func (r *Report) judge(c Certificate, results []Result, notRun []NotRun) Certificate {
	counts := func(candidate Case) bool {
		beside := slices.ContainsFunc(r.Requirements, func(q Requirement) bool { return q.Beside && q.ID == candidate.Requirement })
		return !beside && (candidate.Mode == c.Mode || candidate.Mode == "")
	}
	mentioned := map[string]bool{}
	tallies := map[string]Tally{}
	for _, result := range results {
		mentioned[result.Requirement] = true
		if counts(result.Case) {
			tally := tallies[result.Requirement]
			for _, verdict := range append([]Verdict{result.Verdict}, result.Runs...) {
				tally.Add(verdict)
			}
			tallies[result.Requirement] = tally
		}
	}
	var missing []string
	for _, left := range notRun {
		mentioned[left.Requirement] = true
		switch {
		case !counts(left.Case):
		case left.Without == "":
			missing = append(missing, left.Requirement)
		default:
			c.Without = append(c.Without, left.Without)
		}
	}
	// A requirement that the record passes over in silence was not shown to hold.
	for _, requirement := range r.Requirements {
		if requirement.Profile == c.Profile && !requirement.Beside && !mentioned[requirement.ID] {
			missing = append(missing, requirement.ID)
		}
	}
	c.Requirements = map[string]Verdict{}
	for id, tally := range tallies {
		c.Requirements[id] = tally.Worst()
	}
	c.Without = slices.Compact(slices.Sorted(slices.Values(c.Without)))
	c.Label = Scope(c.Profile, c.Mode, c.Without)
	c.Reason = r.objections(c.Requirements, missing)
	c.Certified = c.Reason == ""
	return c
}

func (r *Report) objections(verdicts map[string]Verdict, missing []string) string {
	if len(verdicts) == 0 && len(missing) == 0 {
		return "no scenario applies"
	}
	if len(verdicts) == 0 {
		return "not run"
	}
	var objections []string
	object := func(what string, ids []string) {
		if len(ids) > 0 {
			slices.SortFunc(ids, r.CompareRequirements)
			objections = append(objections, what+" "+plain.List(slices.Compact(ids), 8))
		}
	}
	byVerdict := map[Verdict][]string{}
	for id, verdict := range verdicts {
		byVerdict[verdict] = append(byVerdict[verdict], id)
	}
	for _, verdict := range []Verdict{Fail, Blocked, Inconclusive} {
		object(verdict.String()+" in", byVerdict[verdict])
	}
	object("scenarios not run in", missing)
	if r.Incomplete != "" {
		objections = append(objections, "the run is incomplete")
	}
	return strings.Join(objections, "; ")
}

// CompareRequirements orders the ids of requirements as the specification does, and unknown ones last.
func (r *Report) CompareRequirements(a, b string) int {
	if a == b {
		return 0
	}
	for _, requirement := range r.Requirements {
		switch requirement.ID {
		case a:
			return -1
		case b:
			return 1
		}
	}
	return strings.Compare(a, b)
}
