package kit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	// The lines that build or unpack the programs are run by .ci/run.
	ourCommand = regexp.MustCompile(`(?m)^(.*\| )?skill(conform|search) .*`)
	// A line must exit 0, unless its comment ends in another status.
	statedStatus = regexp.MustCompile(`(?m)^(.*)#.* exit (\d)$`)
)

// What a page takes for granted.
var pageSetup = map[string]string{
	"host-file.md": `ln -s "$PROJECT/docs" docs`,
	"reports.md": `echo 'auto: {hook: [skillsearch, hook]}' > my-agent.yaml
skillconform run --host my-agent.yaml --only P3 --out before
cp -R before after`,
	"skillsearch.md": `mkdir -p ~/.config/fish/completions`,
}

// TestExamplesInTheManual runs each page's commands as one script, in a new home.
func TestExamplesInTheManual(t *testing.T) {
	project, err := filepath.Abs("../../..")
	pages, globErr := filepath.Glob(filepath.Join(project, "docs", "*.md"))
	if err != nil || globErr != nil || len(pages) == 0 {
		t.Fatal(pages, err, globErr)
	}
	// The reader's own host, "node hook.mjs" and "node mcp.mjs", is played by the reference.
	tools := filepath.Dir(writeFile(t, filepath.Join(t.TempDir(), "node"), "#!/bin/sh\nface=${1##*/}\nexec skillsearch \"${face%.mjs}\"\n"))
	for _, page := range append(pages, filepath.Join(project, "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		var commands []string
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			for _, line := range ourCommand.FindAllString(block[1], -1) {
				commands = append(commands, statedStatus.ReplaceAllString(line, `status=0; ${1} || status=$$?; test $$status = ${2}`))
			}
		}
		if commands == nil {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			script := exec.Command("sh", "-exc", "touch hook.mjs mcp.mjs\n"+pageSetup[filepath.Base(page)]+"\n"+strings.Join(commands, "\n"))
			script.Dir = t.TempDir()
			script.Env = []string{"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "PROJECT=" + project, "PATH=" + tools + ":" + binDir + ":/usr/bin:/bin"}
			if output, err := script.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
}
