package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// action is the composite action. actionlint does not look into its steps, so these tests run them.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

var inputExpression = regexp.MustCompile(`^\$\{\{ inputs\.([a-z-]+) \}\}$`)

// echoKit stands in for the kit: it prints its arguments, and exits as for a BLOCKED.
const echoKit = "#!/bin/sh\nprintf '<%s>' \"$@\"\nexit 3\n"

// runAction runs the step as a runner would, and returns what it printed and what it wrote to GITHUB_OUTPUT.
func runAction(t *testing.T, inputs map[string]string) (printed, outputs string, status int) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the action needs bash:", err)
	}
	folder, err := filepath.Abs("../../.github/actions/skillconform")
	check(t, err)
	text, err := os.ReadFile(filepath.Join(folder, "action.yml"))
	check(t, err)
	var a action
	check(t, yaml.Unmarshal(text, &a))
	if len(a.Runs.Steps) != 1 || strings.Contains(a.Runs.Steps[0].Run, "${{") {
		t.Fatalf("want one step, with no expression in its script: %+v", a.Runs.Steps)
	}

	scratch := t.TempDir()
	outputFile := filepath.Join(scratch, "output")
	inputs["executable"] = filepath.Join(scratch, "echo kit")
	check(t, os.WriteFile(inputs["executable"], []byte(echoKit), 0o755))
	check(t, os.WriteFile(outputFile, nil, 0o644))
	step := exec.Command("bash", "-eo", "pipefail", "-c", a.Runs.Steps[0].Run)
	step.Dir, step.Env = scratch, []string{"PATH=" + os.Getenv("PATH"), "GITHUB_ACTION_PATH=" + folder, "GITHUB_OUTPUT=" + outputFile}
	for variable, expression := range a.Runs.Steps[0].Env {
		input := inputExpression.ReplaceAllString(expression, "$1")
		value, given := inputs[input]
		if !given {
			value = a.Inputs[input].Default
		}
		step.Env = append(step.Env, variable+"="+value)
	}
	output, _ := step.CombinedOutput() // the status tells
	written, err := os.ReadFile(outputFile)
	check(t, err)
	return string(output), string(written), step.ProcessState.ExitCode()
}

func TestActionPassesEachInputAsText(t *testing.T) {
	printed, outputs, status := runAction(t, map[string]string{
		"host": "my agent.yaml\r\n\n  *.yaml \n", "hook": `node "$(echo x)" 'a b'; true`, "mcp": "--keep\n", "sim": "raven",
		"profile": "core,interop", "baseline": "known.yaml", "allow": "blocked", "catalog": "container",
		"flags": "--only=S1\n--scenario=A `flat` bundle\n",
	})
	want := `<run><--host=my agent.yaml><--host=*.yaml><--sim=raven><--profile=core,interop><--allow=blocked>` +
		`<--hook=node "$(echo x)" 'a b'; true><--mcp=--keep` + "\n" + `><--catalog=container><--baseline=known.yaml><--out=skillconform-report>` +
		"<--only=S1><--scenario=A `flat` bundle>"
	if printed != want {
		t.Errorf("the kit got\n%s\nwant\n%s", printed, want)
	}
	if status != 3 || outputs != "exit-code=3\n" {
		t.Errorf("status %d and outputs %q, want the kit's 3 in both", status, outputs)
	}
}

// A mistyped input is only a warning on GitHub, and with no host the kit would pass its own simulations.
func TestActionRefusesToRunWithoutAHost(t *testing.T) {
	printed, _, status := runAction(t, map[string]string{"host": " \n", "profile": "core"})
	if status != 2 || !strings.Contains(printed, "names no host") {
		t.Errorf("status %d: %s", status, printed)
	}
}
