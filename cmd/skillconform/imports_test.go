package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/skillconform/skillconform/"

// graph maps each of our packages to the packages in one of go list's fields.
func graph(t *testing.T, field string) map[string][]string {
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(listed), module, "./")) {
		names := strings.Fields(line)
		packages[names[0]] = names[1:]
	}
	return packages
}

func under(name string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return name == root || strings.HasPrefix(name, root+"/") })
}

func TestTheImportGraph(t *testing.T) {
	const godog, testcontainers = "github.com/cucumber/godog", "github.com/testcontainers/testcontainers-go"
	reaches, imports := graph(t, "Deps"), graph(t, "Imports")
	for _, rule := range []struct {
		reason    string
		graph     map[string][]string
		from      []string
		forbidden func(from, to string) bool
	}{
		{
			"a suite that compares an implementation with itself proves nothing", reaches,
			[]string{"./steps", "./reports", "./catalogstub", "./hostsim/driver", "./hostsim/model", "./hostsim/hostfile"},
			func(_, to string) bool { return under(to, "./library") },
		},
		{
			"the library stands alone", reaches, []string{"./library"},
			func(_, to string) bool { return under(to, ".") && !under(to, "./library") },
		},
		{
			"it would slow every start", reaches, []string{"./cmd/skillsearch", "./cmd/catalogstub"},
			func(_, to string) bool { return under(to, godog, testcontainers) },
		},
		{
			"only the container package knows of containers", imports, []string{"."},
			func(from, to string) bool { return under(to, testcontainers) && from != "./catalogstub/container" },
		},
	} {
		checked := 0
		for from, targets := range rule.graph {
			if !under(from, rule.from...) {
				continue
			}
			checked++
			if at := slices.IndexFunc(targets, func(to string) bool { return rule.forbidden(from, to) }); at >= 0 {
				t.Errorf("%s reaches %s: %s", from, targets[at], rule.reason)
			}
		}
		if checked < len(rule.from) {
			t.Errorf("only %d packages lie under %v", checked, rule.from)
		}
	}
}
