package badge_test

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/badge"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/view"
)

func TestABadgeClaimsNoMoreThanTheCertificates(t *testing.T) {
	for want, change := range map[string]func(*reports.Report){
		"a | certified: core, auto + on_demand":                    func(*reports.Report) {},
		"a (simulation) | certified":                               func(r *reports.Report) { r.Hosts[0].Simulated = true },
		"a | certified: core, auto + on_demand, without uninstall": func(r *reports.Report) { sample.LeaveOut(r, "uninstall", sample.On("", "", "S7")) },
		"a | 1 of 2 certificates":                                  func(r *reports.Report) { r.Results[0].Verdict = reports.Blocked },
		"a | not certified":                                        func(r *reports.Report) { r.Results = nil },
		"</script><img src=x onerror=aler… | not certified":        func(r *reports.Report) { r.Hosts[0].Name = sample.Hostile },
	} {
		r := sample.Core("a")
		change(r)
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		expect.NoError(t, xml.Unmarshal(badge.Render(view.Of(r).Standings[0]), &svg))
		expect.Holds(t, strings.Join(svg.Texts, " | "), want)
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	expect.Equal(t, "a plain name", badge.FileName("my-agent"), "my-agent.svg")
	safe, seen := regexp.MustCompile(`^[a-z0-9_][a-z0-9_-]{0,63}\.svg$`), map[string]bool{}
	for _, host := range []string{"a b", "a-b", "A-b", "a/b", "../..", "中文", "日本", "-rf", strings.Repeat("x", 300), strings.Repeat("x", 301), sample.Hostile} {
		name := badge.FileName(host)
		if !safe.MatchString(name) || seen[name] {
			t.Errorf("%q gets %q", host, name)
		}
		seen[name] = true
	}
}
