package page

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

// panel is what a cell opens to. Its fields are read by page.js.
type panel struct {
	ID      string   `json:"id"`
	Context string   `json:"context"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	Results []int    `json:"results"`
	NotRun  []string `json:"notRun,omitempty"`
}

type entry struct {
	ID       string          `json:"id"`
	Verdict  reports.Verdict `json:"verdict"`
	Title    string          `json:"title"`
	Where    string          `json:"where"`
	Steps    []reports.Step  `json:"steps,omitempty"`
	Facts    [][2]string     `json:"facts,omitempty"`
	Evidence [][2]string     `json:"evidence,omitempty"`
	Repeat   string          `json:"repeat"`
}

type panelSet struct {
	Panels  []panel `json:"panels"`
	Entries []entry `json:"entries"`

	position map[reports.Key]int
}

func panelID(parts ...string) string {
	return plain.Slug(strings.Join(parts, " ")) + "-" + plain.Digest(parts...)
}

func cellID(requirement, host string) string { return panelID(requirement, host) }
func pairID(writer, reader string) string    { return panelID("pair", writer, reader) }
func awardID(a view.Award) string            { return panelID("withheld", a.Host, a.Profile, a.Mode) }

// packPanels returns every panel as JSON, gzipped and in base64. The results of a full
// run differ little from host to host, and shrink to a twentieth.
func packPanels(v *view.View) (string, error) {
	set := panelSet{Panels: []panel{}, Entries: []entry{}, position: map[reports.Key]int{}}
	for i, result := range v.Results {
		set.Entries, set.position[result.Key()] = append(set.Entries, newEntry(result)), i
	}
	set.addCells(v)
	set.addWithheld(v)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	err := errors.Join(json.NewEncoder(zipper).Encode(set), zipper.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func newEntry(r reports.Result) entry {
	e := entry{ID: r.Key().ID(), Verdict: r.Verdict, Title: plain.Line(r.Key().Title()), Repeat: plain.Block(r.Repeat)}
	e.Where = plain.Line(plain.Join(", ", r.Mode, view.Problem{Results: []reports.Result{r}}.Remarks()))
	for _, step := range r.Steps {
		e.Steps = append(e.Steps, reports.Step{Keyword: plain.Line(step.Keyword), Text: plain.Block(step.Text), Status: step.Status})
	}
	r.Steps = nil // shown above, and so left out of the facts
	for _, fact := range view.Facts(r) {
		e.Facts = append(e.Facts, [2]string{fact.Label, plain.Block(fact.Text)})
	}
	for _, item := range r.Evidence {
		e.Evidence = append(e.Evidence, [2]string{plain.Line(item.Name), plain.Block(item.Text)})
	}
	return e
}

func (s *panelSet) add(p panel, results []reports.Result, notRun []reports.NotRun) {
	p.Context, p.Title, p.Text, p.Results = plain.Line(p.Context), plain.Line(p.Title), plain.Block(p.Text), []int{}
	worstFirst := slices.SortedStableFunc(slices.Values(results), func(a, b reports.Result) int { return cmp.Compare(b.Verdict, a.Verdict) })
	for _, result := range worstFirst {
		p.Results = append(p.Results, s.position[result.Key()])
	}
	for _, left := range notRun {
		p.NotRun = append(p.NotRun, plain.Line(left.Key().String()+": "+left.Reason))
	}
	slices.Sort(p.NotRun)
	s.Panels = append(s.Panels, p)
}

func (s *panelSet) addCells(v *view.View) {
	notRun := group.Index(v.Report.NotRun, func(n reports.NotRun) [3]string { return [3]string{string(n.Kind), n.Requirement, n.Host} })
	for _, section := range v.Grid {
		for _, row := range section.Rows {
			for i, cell := range row.Cells {
				p := panel{ID: cellID(row.ID, cell.Host), Context: v.Standings[i].Label() + " · " + row.Profile, Title: row.ID + " " + row.Heading(), Text: row.Text}
				s.add(p, cell.Results, notRun[[3]string{string(reports.KindScenario), row.ID, cell.Host}])
			}
		}
	}
	for _, row := range v.Matrix {
		for _, cell := range row.Cells {
			s.add(panel{ID: pairID(row.Writer, cell.Host), Context: "Pair", Title: row.Writer + " writes, " + cell.Host + " reads"}, cell.Results, nil)
		}
	}
	for _, story := range v.Stories {
		s.add(panel{ID: panelID("story", story.Scenario), Context: "Story", Title: story.Scenario}, []reports.Result{story}, nil)
	}
}

// addWithheld gathers, for each certificate that is withheld, what stands in its way.
func (s *panelSet) addWithheld(v *view.View) {
	for _, standing := range v.Standings {
		for _, award := range group.Where(standing.Awards(), func(a view.Award) bool { return !a.Certified }) {
			counts := func(c reports.Case) bool {
				return c.Kind == reports.KindScenario && c.Host == award.Host && slices.Contains(award.Profiles, c.Profile) &&
					slices.Contains(award.Modes, c.Mode) && !v.Requirement(c).Beside
			}
			s.add(panel{ID: awardID(award), Context: standing.Label(), Title: "Withheld: " + award.Scope(), Text: award.Reason},
				group.Where(v.Results, func(r reports.Result) bool { return r.Verdict != reports.Pass && counts(r.Case) }),
				group.Where(v.Report.NotRun, func(n reports.NotRun) bool { return counts(n.Case) }))
		}
	}
}
