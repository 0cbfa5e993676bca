package hostfile

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/hostsim/driver"
)

const everyKey = `name: my-agent
version: 1.10
profiles: [interop]
auto: {hook: [sh, hook.sh, hook, --config=hook.sh]}
on_demand:
  agent: [sh, "${HERE}/hook.sh", "${PROMPT}"]
commands:
  uninstall: [sh, "${ORIGIN}"]
manager: [sh]
guide: hook.sh
setup: [[sh, -c, "echo $${SHELL}"]]
timeout: 2m
logs: ["${HOME}/*.log"]
env: {FLAG: 1}
pass_env: [TERM]
files:
  ~/config.json: {k: "${SKILLSEARCH_TOP_K}", share: "${SKILLSEARCH_SHARE_SKILLS}", dirs: [a, "${EXTRA_DIRS}"], text: "k=${SKILLSEARCH_TOP_K}", dir: "${SKILLS_DIR}"}
`

func load(t *testing.T, dir, text string) (*Host, error) {
	t.Helper()
	for name, content := range map[string]string{"host.yaml": text, "hook.sh": "true\n", "hook": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join(dir, "host.yaml"))
}

func fitsSchema(t *testing.T, text string) error {
	t.Helper()
	schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("host.schema.json", schema) != nil {
		t.Fatal("the schema is no JSON: ", err)
	}
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return err
	}
	return compiler.MustCompile("host.schema.json").Validate(document)
}

func TestEveryKeyIsRead(t *testing.T) {
	host, err := load(t, t.TempDir(), everyKey)
	if err != nil {
		t.Fatal(err)
	}
	hook := filepath.Join(host.Here, "hook.sh")
	if argv := host.Modes[driver.Auto].Argv; !filepath.IsAbs(argv[0]) || !slices.Equal(argv[1:], []string{hook, "hook", "--config=" + hook}) {
		t.Errorf("the hook is %q", argv)
	}
	if host.Version != "1.10" || !slices.Equal(host.Profiles, []string{"core", "interop"}) || host.Timeout != 2*time.Minute ||
		host.Env["FLAG"] != "1" || string(host.Guide) != "true\n" || host.Files[0].Path != "${HOME}/config.json" {
		t.Errorf("got %+v", host)
	}
	if err := fitsSchema(t, everyKey); err != nil {
		t.Error(err)
	}

	values := Values{VarTopK: Number(2), VarShare: Bool(false), "EXTRA_DIRS": List([]string{"b", "c"}), "SKILLS_DIR": Text(`true"${HOME}`), "HOME": Text("/h")}
	rendered, err := values.Render(host.Files[0])
	var compact bytes.Buffer
	if want := `{"dir":"true\"${HOME}","dirs":["a","b","c"],"k":2,"share":false,"text":"k=2"}`; err != nil || json.Compact(&compact, rendered) != nil || compact.String() != want {
		t.Errorf("got %s (%v), want %s", rendered, err, want)
	}
	if got := values.ExpandAll(host.Setup[0])[2]; got != "echo ${SHELL}" {
		t.Errorf("the escape gives %q", got)
	}
}

func TestAFileAsEditorsSaveItGivesTheSameHost(t *testing.T) {
	dir := t.TempDir()
	clean, _ := load(t, dir, everyKey)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everyKey)
	for _, text := range []string{"\uFEFF" + everyKey, utf16, strings.ReplaceAll(everyKey, "\n", " \r\n"), strings.TrimSpace(everyKey)} {
		if host, err := load(t, dir, text); err != nil || !reflect.DeepEqual(host, clean) {
			t.Errorf("%.20q: got %+v, %v", text, host, err)
		}
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	const sound = "auto: {hook: [sh]}\n"
	for _, c := range []struct {
		text, want  string
		schemaKnows bool
	}{
		{sound + "profile: [core]", `host.yaml:2: unknown key "profile"`, true},
		{sound + "profiles:\n- core\n- interopp", `host.yaml:4: unknown profile "interopp"`, true},
		{sound + "timeout: 30", "host.yaml:2: timeout 30 has no unit", true},
		{sound + "commands: {remove: [sh]}", `host.yaml:2: unknown key "remove"`, true},
		{"auto:\n  hook: sh hook.sh", "host.yaml:2: hook must be a list", true},
		{"auto: {mcp: [sh]}", `host.yaml:1: unknown key "mcp" in auto`, true},
		{"auto:\n  hook: [sh]\n  lines: [sh]", "host.yaml:3: auto has both", true},
		{"name: x", "the host has no mode", true},
		{"auto: {hook: [no-such-program]}", `host.yaml:1: hook: cannot run "no-such-program"`, false},
		{"auto: {hook: [hook.sh]}", "write ./hook.sh", false},
		{`auto: {hook: [sh, "${PROMPT}"]}`, "host.yaml:1: ${PROMPT} is no placeholder here", false},
		{"auto: {hook: [sh, ${HERE}/x]}", "needs quotes", false},
		{"auto:\n\thook: [sh]", "line 2 is indented with a tab", false},
		{"name:\u00a0x\n" + sound, "line 1 has a no-break space", false},
		{sound + sound, `line 2: mapping key "auto" already defined`, false},
		{sound + "---\n" + sound, "a second document", false},
		{sound + "env: {SKILLSEARCH_HUB_ENDPOINT: ''}", "host.yaml:2: SKILLSEARCH_HUB_ENDPOINT is set by the kit", false},
		{sound + "pass_env: [HOME]", "host.yaml:2: HOME is set by the kit", false},
		{sound + "files: {/etc/agent.json: {}}", "host.yaml:2: /etc/agent.json lies outside the sandbox", false},
		{sound + `files: {"${HERE}/a.json": {}}`, "lies outside the sandbox", false},
		{sound + "files: {a.json: &a {b: *a}}", "contains itself", false},
		{"# only a comment", "the file is empty", false},
		{strings.Repeat("#", maxFile+1), "limit of 1 MiB", false},
	} {
		if _, err := load(t, t.TempDir(), c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
		if c.schemaKnows && fitsSchema(t, c.text) == nil {
			t.Errorf("the schema takes %q", c.text)
		}
	}
}

func TestALinkedInterpreterStaysALink(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("/bin/sh", filepath.Join(dir, "python")); err != nil {
		t.Fatal(err)
	}
	host, err := load(t, dir, "auto: {lines: [./python]}")
	if err != nil || host.Modes[driver.Auto].Argv[0] != filepath.Join(host.Here, "python") {
		t.Errorf("got %+v, %v", host, err)
	}
}
