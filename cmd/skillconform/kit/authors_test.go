package kit

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestDoctorExplainsEachKindOfHost(t *testing.T) {
	lines := func(body string) string {
		dir := filepath.Dir(strings.TrimPrefix(script(t, body), "sh "))
		return writeFile(t, filepath.Join(dir, "host.yaml"), "auto: {lines: [sh, host.sh]}\n")
	}
	shim := writeFile(t, filepath.Join(t.TempDir(), "shims", "node"), "#!/bin/sh\nexec \"$HOME/.versions/20/bin/node\" \"$@\"\n")
	for _, c := range []struct {
		flag, host, want string
		hangs            bool
	}{
		{"--hook", "true", "it is silent", false},
		{"--hook", script(t, "echo Loading; exec skillsearch hook"), `noise on stdout: it printed "Loading"`, false},
		{"--mcp", script(t, "echo Listening; exec skillsearch mcp"), `noise on stdout: it printed "Listening"`, false},
		{"--hook", script(t, "unset SKILLSEARCH_HOME; exec skillsearch hook"), "ignores SKILLSEARCH_HOME", false},
		{"--hook", script(t, "unset SKILLSEARCH_HUB_ENDPOINT SKILLSEARCH_CLAWHUB_ENDPOINT SKILLSEARCH_SKILLHUB_CN_ENDPOINT; exec skillsearch hook"), "public catalogue", false},
		{"--hook", shim + " hook.mjs", "version manager's shim", false},
		{"--hook", script(t, "echo 'no config' >&2; exit 3"), "no config", false},
		{"--hook", script(t, "echo '{}'; sleep 600"), "printed its answer, but never exits", true},
		{"--host", lines("skillsearch lines; sleep 600"), "never exits when its input ends", false},
		{"--host", lines("answers=$(while read -r request; do echo '{}'; done); echo \"$answers\""), "buffers its output", true},
		{"--host", lines("read -r request; printf '{}'; sleep 600"), "no newline", true},
		{"--mcp", "sleep 600", "it is silent", true},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			args := []string{"doctor", c.flag, c.host}
			if c.hangs {
				args = append(args, "--timeout", "3s")
			}
			status, output := invoke(t, args...)
			if wantText(t, output, c.want); status != 1 {
				t.Errorf("exit %d", status)
			}
		})
	}
	if status, output := invoke(t, "doctor", "--hook", "skillsearch hook", "--mcp", "skillsearch mcp", "--sim", "deepseek-harness"); status != 0 {
		t.Errorf("a sound host gives exit %d:\n%s", status, output)
	}
}

func TestTheAdaptersThatInitWritesWork(t *testing.T) {
	for _, c := range []struct{ language, adapter, entryFile, entry string }{
		{"python", "adapter.py", "my_agent.py", `import json, subprocess
def retrieve(prompt, cwd, session_id):
    print("a log line")
    out = subprocess.run(["skillsearch", "hook"], input=json.dumps({"prompt": prompt, "cwd": cwd}), text=True, stdout=subprocess.PIPE).stdout
    return json.loads(out or "{}").get("hookSpecificOutput", {}).get("additionalContext")
`},
		{"node", "adapter.mjs", "my-agent.mjs", `import { execFileSync } from "node:child_process";
export function retrieve(prompt, { cwd }) {
  console.log("a log line");
  const out = execFileSync("skillsearch", ["hook"], { input: JSON.stringify({ prompt, cwd }), encoding: "utf8" });
  return JSON.parse(out || "{}").hookSpecificOutput?.additionalContext;
}
`},
	} {
		t.Run(c.language, func(t *testing.T) {
			if _, err := exec.LookPath(strings.Replace(c.language, "python", "python3", 1)); err != nil {
				unavailable(t, err)
			}
			dir := t.TempDir()
			file := filepath.Join(dir, "host.yaml")
			if status, output := invoke(t, "init", file, "--adapter", c.language); status != 0 {
				t.Fatal(output)
			}
			if source, err := os.ReadFile(filepath.Join(dir, c.adapter)); err != nil || strings.Count(string(source), "\n") > 40 {
				t.Errorf("the adapter is missing or over 40 lines: %v", err)
			}
			// Untouched, it must not pass on anybody else's merits.
			wantTally(t, runExpecting(t, 1, "--host", file, "--only", "P3"), "P3:FAIL")
			writeFile(t, filepath.Join(dir, c.entryFile), c.entry)
			wantTally(t, runExpecting(t, 0, "--host", file, "--only", "S1,S5,P3"), "S1:PASS S5:PASS P3:PASS")
			if status, output := invoke(t, "init", file); status != 2 || !strings.Contains(output, "exists already") {
				t.Errorf("a second init gives exit %d:\n%s", status, output)
			}
		})
	}
}

func TestRelativePathsAndSettingsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "dist/my hook.sh", "#!/bin/sh\nexec skillsearch hook\n")
	wantTally(t, runExpecting(t, 0, "--hook", "sh 'dist/my hook.sh'", "--only", "P3"), "P3:PASS")
	wantTally(t, runExpecting(t, 0, "--hook", `./dist/my\ hook.sh`, "--only", "P3"), "P3:PASS")

	// This host sees its settings only through the file, and needs its set-up.
	writeFile(t, "agent/hook.sh", `[ -e "$HOME/ready" ] || exit 1
unset SKILLSEARCH_SKILLS_DIRS SKILLSEARCH_SHARE_SKILLS SKILLSEARCH_HUB_ENDPOINT
exec skillsearch hook 2>> "$HOME/agent.log"`)
	writeFile(t, "agent/host.yaml", `
auto: {hook: [sh, hook.sh]}
setup: [[touch, "${HOME}/ready"]]
logs: ["${HOME}/*.log"]
files:
  "${SKILLSEARCH_HOME}/config.json":
    skills_dirs: ["${SKILLS_DIR}", "${EXTRA_DIRS}"]
    share_skills: "${SKILLSEARCH_SHARE_SKILLS}"
    hub_endpoint: "${SKILLSEARCH_HUB_ENDPOINT}"
`)
	wantTally(t, runExpecting(t, 0, "--host", "agent/host.yaml", "--only", "S1,J4,J5,P5"), "S1:PASS J4:PASS J5:PASS P5:PASS")
}

func TestCatalogServesAFolder(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "skills", "tea", "SKILL.md"), "---\nname: tea\ndescription: Steep oolong leaves briefly\n---\nNinety degrees.\n")
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan int)
	go func() {
		status := (&app{stdout: stdout, stderr: io.Discard}).execute(ctx, []string{"catalog", filepath.Join(dir, "skills")})
		stdout.Close()
		ended <- status
	}()
	export, _ := bufio.NewReader(printed).ReadString('\n')

	hook := exec.Command("sh", "-c", export+"skillsearch hook")
	hook.Dir, hook.Env = t.TempDir(), []string{"PATH=" + binDir, "HOME=" + t.TempDir()}
	hook.Stdin = strings.NewReader(`{"prompt": "How do I steep oolong leaves?"}`)
	served, _ := hook.CombinedOutput()
	wantText(t, string(served), "Ninety degrees.")
	if stop(); <-ended != 0 {
		t.Error("Ctrl-C is not a clean end")
	}
}
