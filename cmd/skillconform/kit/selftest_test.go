package kit

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/hostsim/defect"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/selftest"
	"github.com/skillconform/skillconform/steps/suite"
)

func TestSelftestProvesARequirement(t *testing.T) {
	status, output := invoke(t, "selftest", "--only", "j2")
	if status != reports.ExitPassed {
		t.Errorf("exit %d", status)
	}
	wantText(t, output, "2 of 2 defects", "2 of 2 scenarios", "The self-test passed.")
}

func TestSelftestFails(t *testing.T) {
	for name, test := range map[string]struct {
		sim, breaks, control string
		impostor             bool
		want                 []string
	}{
		"on a harmless defect": {
			sim: "raven", breaks: "J2", control: "P3",
			want: []string{"SURVIVED", "must fail J2, but got 2 PASS", "skillconform run --sim raven --mode auto --only J2"},
		},
		"on a scenario that no defect fails": {
			sim: "raven+scan-blind-to-wrapped", breaks: "S3", control: "J2",
			want: []string{`no defect fails S3 "The host serves what the peer installed"`, "1 of 1 defects", "1 of 3 scenarios"},
		},
		"on a scenario that fails only while it is set up": {
			sim: "raven+never-registers", breaks: "J2", control: "P3",
			want: []string{"UNPROVEN", "1 of 1 defects", "0 of 2 scenarios"},
		},
		"on a defect that fails its control": {
			sim: "raven+never-registers", breaks: "J1", control: "J2",
			want: []string{"must pass its control J2", "0 of 1 defects"},
		},
		"on an impostor that earns a certificate": {
			sim: "raven", breaks: "G1", impostor: true,
			want: []string{"fails nothing in seeding, auto", "passes G4", "0 of 1 impostors"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var output bytes.Buffer
			a := &app{name: "skillconform", executable: filepath.Join(binDir, "skillconform"), stdout: &output, stderr: &output}
			host, err := a.simulation(test.sim)
			if err != nil {
				t.Fatal(err)
			}
			selection := selftest.Selection{Only: []string{test.breaks}}
			if test.impostor {
				selection.Names = []string{"suspect"}
				err = a.prove(t.Context(), nil, []selftest.Impostor{{Name: "suspect", Host: host, Useless: true}}, selection, 2)
			} else {
				suspect := selftest.Defect{Name: "suspect", Host: host, Mode: driver.Auto, Breaks: selection.Only, Control: test.control}
				err = a.prove(t.Context(), []selftest.Defect{suspect}, nil, selection, 2)
			}
			if !errors.Is(err, exitStatus(reports.ExitFailed)) {
				t.Errorf("got %v, want exit status 1", err)
			}
			wantText(t, output.String(), append(test.want, "The self-test FAILED.")...)
		})
	}
}

func TestSelftestAndListRefuseBadUsage(t *testing.T) {
	t.Chdir(t.TempDir()) // run claims its report folder
	for line, want := range map[string]string{
		"selftest --only S99":                     `no requirement matches ["S99"]`,
		"selftest --profile core --only S1,R1":    `no requirement matches ["R1"]`,
		"selftest --defect nothing":               "there is no such defect",
		"selftest --defect dedup-by-id --only S9": "no named defect breaks",
		"selftest --jobs 0":                       "want 1 or more",
		"list --profile cor":                      `no requirement matches ["cor"]`,
		"run --sim raven+nothing":                 `no defect is named "nothing"`,
	} {
		status, output := invoke(t, strings.Fields(line)...)
		if status != reports.ExitUnusable {
			t.Errorf("%s exits %d, want 2", line, status)
		}
		wantText(t, output, want)
	}
}

// The whole self-test is too slow for a unit test, but a defect that names a wrong id shows in its plan.
func TestEveryDefectCanBeTried(t *testing.T) {
	all, suiteErr := suite.Embedded()
	defects, impostors, err := new(app).suspects()
	if err := errors.Join(suiteErr, err); err != nil {
		t.Fatal(err)
	}
	if _, err := selftest.NewPlan(all, defects, impostors, selftest.Selection{}); err != nil {
		t.Error(err)
	}
}

func TestAFailureOfADefectCanBeRepeated(t *testing.T) {
	report := runExpecting(t, reports.ExitFailed, "--sim", "hermes+registers-every-time", "--mode", "on_demand", "--only", "J2,P3")
	wantTally(t, report, "J2:FAIL P3:PASS")
	wantText(t, report.Results[0].Repeat, "--sim hermes+registers-every-time --mode on_demand --only J2")
}

func TestListTracesEveryRequirementToADefect(t *testing.T) {
	_, output := invoke(t, "list", "--json")
	var traces []traced
	if err := json.Unmarshal([]byte(output), &traces); err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, trace := range traces {
		if len(trace.Scenarios) == 0 || len(trace.Defects) == 0 {
			t.Errorf("%s has %d scenarios and %d defects", trace.ID, len(trace.Scenarios), len(trace.Defects))
		}
		for _, d := range trace.Defects {
			listed = append(listed, d.Name)
		}
	}
	for _, d := range defect.All() {
		if !slices.Contains(listed, d.Name) {
			t.Errorf("%s is not listed", d.Name)
		}
	}
}

func TestListShowsOnlyTheSelection(t *testing.T) {
	_, output := invoke(t, "list", "--only", "S6")
	wantText(t, output, "An opt-out outlives a restart", "story     An opt-out outlives restarts", "hermes+enabled-reset-at-start (on_demand)")
	if strings.Contains(output, "S5") {
		t.Errorf("S5 is listed:\n%s", output)
	}
}
