// Package page renders a report as one HTML file that needs nothing else.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the page's three parts
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// page is what the template sees. All but the panels is plain HTML, so it prints and needs no script.
type page struct {
	*view.View
	Style  template.CSS
	Script template.JS
	Policy string
	Panels string
}

// Render returns report.html.
func Render(r *reports.Report) ([]byte, error) {
	v := view.Of(r)
	panels, err := packPanels(v)
	if err != nil {
		return nil, err
	}
	parsed, err := template.New("page").Funcs(template.FuncMap{
		"cellID": cellID, "pairID": pairID, "awardID": awardID, "facts": view.Facts, "count": plain.Count,
		"join": strings.Join, "verdicts": reports.WorstFirst, "among": among, "tally": sectionTally, "seals": seals, "tone": tone,
		"brief":          func(text string) string { return plain.Clip(text, 12, 800) },
		"simulationNote": func() string { return view.SimulationNote },
	}).Parse(layout)
	if err != nil {
		return nil, err
	}
	// Should escaping ever fail, the policy still runs no other script and loads nothing.
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s", source(style), source(script))
	var out bytes.Buffer
	err = parsed.Execute(&out, page{v, template.CSS(style), template.JS(script), policy, panels})
	return []byte(plain.Block(out.String())), err
}

func source(code string) string {
	sum := sha256.Sum256([]byte(plain.Block(code)))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Headline answers the reader's first question.
func (p page) Headline() string {
	switch {
	case p.Report.Incomplete != "":
		return "The run is incomplete and certifies nothing"
	case len(p.Results) == 0:
		return "No scenario was run"
	case len(p.Standings) == 0:
		return p.Tally.String()
	case len(p.Standings) == 1:
		return hostHeadline(p.Standings[0])
	}
	noun := "hosts"
	if len(group.Where(p.Standings, func(s view.Standing) bool { return !s.Simulated })) == 0 {
		noun = "simulated hosts"
	}
	switch complete := len(group.Where(p.Standings, view.Standing.Complete)); complete {
	case len(p.Standings):
		return fmt.Sprintf("All %d %s are certified", complete, noun)
	case 0:
		return fmt.Sprintf("None of the %d %s earned every certificate", len(p.Standings), noun)
	default:
		return fmt.Sprintf("%d of %d %s earned every certificate", complete, len(p.Standings), noun)
	}
}

func hostHeadline(s view.Standing) string {
	switch {
	case s.Complete():
		return s.Label() + " is certified for " + s.Scope()
	case s.Earned() == 0:
		return s.Label() + " is not certified"
	default:
		return fmt.Sprintf("%s earned %d of %d certificates", s.Label(), s.Earned(), len(s.Certificates))
	}
}

// Profiles lists the profiles that the filter offers.
func (p page) Profiles() []string {
	var profiles []string
	for _, host := range p.Report.Hosts {
		profiles = append(profiles, host.Profiles...)
	}
	return group.Keys(profiles, func(name string) string { return name })
}

// Listed is the problems that are spelt out on the page. The grid opens the others.
func (p page) Listed() []view.Problem {
	full, _ := p.Split(200)
	return full
}

// HostToken stands for a host in the filter's attributes, where its name could hold spaces.
func (page) HostToken(name string) string { return plain.Digest(name) }

// HostTokens lists the hosts of a problem's results.
func (p page) HostTokens(results []reports.Result) string {
	return p.tokens(group.Keys(results, reports.Result.Key))
}

// OmittedHosts lists the hosts on which scenarios were left out.
func (p page) OmittedHosts(o view.Omission) string {
	return p.tokens(group.Keys(o.Cases, reports.NotRun.Key))
}

// OmittedProfiles lists the profiles of scenarios that were left out.
func (page) OmittedProfiles(o view.Omission) string {
	return strings.Join(group.Keys(o.Cases, func(n reports.NotRun) string { return n.Profile }), " ")
}

func (p page) tokens(keys []reports.Key) string {
	var names []string
	for _, key := range keys {
		names = append(names, key.Host, key.Peer)
	}
	return strings.Join(group.Keys(group.Where(names, func(name string) bool { return name != "" }), p.HostToken), " ")
}

// seal is a profile at a glance: PASS only if it is certified in all the host's modes.
type seal struct {
	Profile string
	Tone    reports.Verdict
}

func seals(s view.Standing) []seal {
	var all []seal
	for _, same := range group.By(s.Certificates, func(c reports.Certificate) string { return c.Profile }) {
		worst := seal{same[0].Profile, reports.Pass}
		if withheld := group.Where(same, func(c reports.Certificate) bool { return !c.Certified }); len(withheld) > 0 {
			worst.Tone = slices.Max(group.Keys(withheld, tone))
		}
		all = append(all, worst)
	}
	return all
}

// tone is the verdict whose sign and colour a certificate takes: none if it is withheld for what was not run.
func tone(c reports.Certificate) reports.Verdict {
	if !c.Certified && c.Worst() == reports.Pass {
		return 0
	}
	return c.Worst()
}

// among lists the verdicts among results.
func among(results []reports.Result) string {
	return strings.Join(group.Keys(results, func(r reports.Result) string { return r.Verdict.String() }), " ")
}

func sectionTally(section view.Section) reports.Tally {
	var tally reports.Tally
	for _, row := range section.Rows {
		for _, cell := range row.Cells {
			for _, result := range cell.Results {
				tally.Add(result.Verdict)
			}
		}
	}
	return tally
}
