package slash_test

import (
	"reflect"
	"testing"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/slash"
)

func TestOnlyALeadingSlashNamesASkill(t *testing.T) {
	for prompt, want := range map[string]string{"/pdf": "pdf", " /pdf\nnow": "pdf", "use /pdf": "", "/ pdf": "", "": ""} {
		if got := slash.Name(prompt); got != want {
			t.Errorf("%q: got %q, want %q", prompt, got, want)
		}
	}
	if slash.IsManager("/skillsearch") || slash.IsManager("/skills/pdf is broken") {
		t.Error("only the whole word is the manager")
	}
}

func TestManagerCommands(t *testing.T) {
	for prompt, want := range map[string]engine.ManageRequest{
		"/skills\n":                   {Action: engine.ActionList},
		"/skills show a":              {Action: engine.ActionInspect, Name: "a"},
		"/skills delete a":            {Action: engine.ActionDelete, Name: "a"},
		"/skills delete --yes a":      {Action: engine.ActionDelete, Name: "a", Confirm: true},
		"/skills create a Does: this": {Action: engine.ActionCreate, Name: "a", Description: new("Does: this")},
	} {
		if got, err := slash.Manager(prompt); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", prompt, got, err)
		}
	}
	for _, prompt := range []string{"/skills destroy a", "/skills show", "/skills delete a b --yes", "/skills create"} {
		if _, err := slash.Manager(prompt); engine.CodeOf(err) != engine.CodeInvalidArgument {
			t.Errorf("%q: got %v", prompt, err)
		}
	}
}
