package view

import (
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Standing is a host and its certificates, earned or withheld.
type Standing struct {
	reports.Host
	Certificates []reports.Certificate
}

// Award is one outcome that several of a host's certificates share.
type Award struct {
	// Certificate is the first of them, and stands for them all.
	reports.Certificate
	Profiles, Modes []string
}

// Scope words what the award covers: "core + interop, auto, without uninstall".
func (a Award) Scope() string {
	return reports.Scope(strings.Join(a.Profiles, " + "), strings.Join(a.Modes, " + "), a.Without)
}

func standings(r *reports.Report) []Standing {
	certificates := group.Index(r.Certify(), func(c reports.Certificate) string { return c.Host })
	var all []Standing
	for _, host := range r.Hosts {
		all = append(all, Standing{host, certificates[host.Name]})
	}
	return all
}

// Label is the host's name, which for a simulated host says that it is one.
func (s Standing) Label() string {
	if s.Simulated {
		return s.Name + " (simulation)"
	}
	return s.Name
}

// Earned is the number of certificates that were not withheld.
func (s Standing) Earned() int {
	return len(group.Where(s.Certificates, func(c reports.Certificate) bool { return c.Certified }))
}

// Complete tells whether the host has certificates, and none is withheld.
func (s Standing) Complete() bool { return s.Earned() > 0 && s.Earned() == len(s.Certificates) }

// Scope words all the host's certificates at once. It keeps every mode and "without", so as not to claim too much.
func (s Standing) Scope() string {
	profiles := strings.Join(s.Profiles, " + ")
	if len(s.Profiles) > 3 {
		profiles = plain.Count(len(s.Profiles), "profile")
	}
	var without []string
	for _, c := range s.Certificates {
		without = append(without, c.Without...)
	}
	slices.Sort(without)
	return reports.Scope(profiles, strings.Join(modesOf(s.Certificates), " + "), slices.Compact(without))
}

func modesOf(certificates []reports.Certificate) []string {
	return group.Keys(certificates, func(c reports.Certificate) string { return c.Mode })
}

// Many tells whether the certificates are too many to list one by one.
func (s Standing) Many() bool { return len(s.Certificates) > 6 }

// byProfile merges the modes of a profile where they came out alike.
func (s Standing) byProfile() []Award {
	var awards []Award
	for _, same := range group.By(s.Certificates, func(c reports.Certificate) [2]string { return [2]string{c.Profile, outcome(c)} }) {
		awards = append(awards, Award{same[0], []string{same[0].Profile}, modesOf(same)})
	}
	return awards
}

// Awards lists the certificates, the earned ones first. A few are listed one by one, and many are merged.
func (s Standing) Awards() []Award {
	var awards []Award
	if !s.Many() {
		for _, c := range s.Certificates {
			awards = append(awards, Award{c, []string{c.Profile}, []string{c.Mode}})
		}
	} else {
		for _, same := range group.By(s.byProfile(), func(a Award) [2]string { return [2]string{strings.Join(a.Modes, " "), outcome(a.Certificate)} }) {
			awards = append(awards, Award{same[0].Certificate, group.Keys(same, func(a Award) string { return a.Profile }), same[0].Modes})
		}
	}
	return slices.Concat(group.Where(awards, func(a Award) bool { return a.Certified }), group.Where(awards, func(a Award) bool { return !a.Certified }))
}

func outcome(c reports.Certificate) string {
	return c.Reason + "\x00" + strings.Join(c.Without, "\x00")
}
