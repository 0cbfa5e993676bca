package suite

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillconform/skillconform/hostsim/hostfile"
)

func TestEveryRequirementHasAScenarioAndEveryScenarioAnID(t *testing.T) {
	all, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	var profiles, beside []string
	for _, r := range all.Requirements {
		if profiles = append(profiles, r.Profile); r.Beside {
			beside = append(beside, r.ID)
		}
	}
	if profiles = slices.Compact(profiles); !slices.Equal(profiles, hostfile.Profiles) {
		t.Errorf("the specification has the profiles %v", profiles)
	}
	if !slices.Equal(beside, []string{"P2"}) {
		t.Errorf("outside the certificate: %v", beside)
	}
	if first := all.Requirements[0]; !strings.HasPrefix(first.Text, "A conforming host keeps") {
		t.Errorf("the first requirement is %+v", first)
	}
}

func TestLoadRefusesWhatCouldPassInSilence(t *testing.T) {
	const (
		spec     = "## Profile `core`\n| Id | A host… |\n|---|---|\n| S1 | works |\n"
		scenario = "Scenario: One\nThen the host is running\n"
		feature  = "@S1\nFeature: Works\n" + scenario
		story    = "# Story\n# Requirements: S1\n# Phase\nturn raven Hello\nstdout x\n"
	)
	load := func(spec, path, feature, story string) error {
		_, err := Load(spec, fstest.MapFS{"core/S1.feature": {Data: []byte("@S1\nFeature: Works\n" + scenario)}, path: {Data: []byte(feature)}},
			fstest.MapFS{"a.txtar": {Data: []byte(story)}})
		return err
	}
	if err := load(spec, "core/S1.feature", feature, story); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"S2 has no scenario":           load(spec+"| S2 | is quick |\n", "core/S1.feature", feature, story),
		"the specification has no S7":  load(spec, "core/S7.feature", "@S7\nFeature: Extra\n"+scenario, story),
		"the scenario has no id":       load(spec, "core/S1.feature", "Feature: Works\n"+scenario, story),
		"0 definitions match":          load(spec, "core/S1.feature", feature+"And pigs fly\n", story),
		"does not end in an assertion": load(spec, "core/S1.feature", feature+"Scenario: Empty\n", story),
		"two scenarios are named":      load(spec, "core/S1.feature", feature+scenario, story),
		"names S9":                     load(spec, "core/S1.feature", feature, strings.Replace(story, "S1", "S9", 1)),
		`cannot use "stop"`:            load(spec, "core/S1.feature", feature, story+"stop\n"),
		`cannot use "exec"`:            load(spec, "core/S1.feature", feature, story+"! exec missing\n"),
		"a phase and an assertion":     load(spec, "core/S1.feature", feature, strings.Replace(story, "stdout x\n", "", 1)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
