package kit

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/catalog"
	"github.com/skillconform/skillconform/steps/runner"
	"github.com/skillconform/skillconform/steps/story"
	"github.com/skillconform/skillconform/steps/suite"
)

func tell(t *testing.T, s *story.Story) reports.Result {
	t.Helper()
	r, err := (&app{executable: filepath.Join(binDir, "skillconform")}).newRunner(t.Context(), catalog.Embedded, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Catalog.Close()
	results, err := r.Run(t.Context(), []runner.Case{{Story: s}})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestStories(t *testing.T) {
	all, err := suite.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range all.Stories {
		t.Run(s.File, func(t *testing.T) {
			if result := tell(t, s); result.Verdict != reports.Pass {
				t.Errorf("%s: %s\n%s", result.Verdict, result.Reason, result.Got)
			}
		})
	}
}

func TestAStoryFailsInThePhaseThatIsUntrue(t *testing.T) {
	for _, untrue := range []string{"stdout 'no such text'", "! run raven installed", "run raven uninstall hub/none", "turn raven Hello\nstdout raven"} {
		stories, err := story.Load(fstest.MapFS{"a.txtar": {Data: []byte(
			"# A story\n# Requirements: S1\n# True.\nturn raven Hello\nrun raven hosts\nstdout raven\n# Untrue.\n" + untrue + "\n# Never reached.\nexists $ROOT\n")}})
		if err != nil {
			t.Fatal(err)
		}
		if result := tell(t, stories[0]); result.Verdict != reports.Fail || result.Steps[1].Status != reports.StepStopped {
			t.Errorf("%s: %+v", untrue, result)
		}
	}
}
