package cucumber_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/cucumber"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func TestStepsCarryTheVerdict(t *testing.T) {
	for _, c := range []struct {
		verdict reports.Verdict
		steps   bool
		want    string
	}{
		{reports.Pass, false, "passed"},
		{reports.Fail, true, "passed passed failed skipped"},
		{reports.Inconclusive, true, "passed passed pending skipped"},
		{reports.Blocked, false, "pending"},
	} {
		r := sample.Core("a")
		r.Results = r.Results[:1]
		sample.Spoil(r, c.verdict, sample.On("", "", ""))
		if !c.steps {
			r.Results[0].Steps = nil
		}
		data, err := cucumber.Render(r)
		expect.NoError(t, err)
		var features []struct {
			Elements []struct {
				Name  string
				Steps []struct{ Result struct{ Status string } }
			}
		}
		expect.NoError(t, json.Unmarshal(data, &features))
		scenario := features[0].Elements[0]
		var statuses []string
		for _, step := range scenario.Steps {
			statuses = append(statuses, step.Result.Status)
		}
		expect.Equal(t, c.verdict.String(), strings.Join(statuses, " "), c.want)
		expect.Equal(t, "name", scenario.Name, "S1 With a flat bundle [a, auto]")
	}
}
