package registry

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func registryWith(t testing.TB, content string) *Registry {
	r := New(t.TempDir())
	disktest.Write(t, r.Path(), content)
	return r
}

func entriesOf(t disktest.Failer, r *Registry) []Entry {
	t.Helper()
	hosts, err := r.Read()
	disktest.Must(t, err)
	return hosts.Entries
}

func register(t disktest.Failer, r *Registry, id, dir string) {
	t.Helper()
	_, err := r.Register(id, dir)
	disktest.Must(t, err)
}

func backups(r *Registry) []string {
	paths, _ := filepath.Glob(r.Path() + ".*.bak")
	return paths
}

func TestReadTrimsSkipsAndTakesTheFirstOfAnID(t *testing.T) {
	r := registryWith(t, `{"hosts": [7, null, {"id": "no-dir"}, {"dir": "/no-id"}, {"id": " ", "dir": "/x"},
		{"id": " a ", "dir": " /a "}, {"id": "a", "dir": "/later"}, {"id": "\u0062", "dir": "/b", "enabled": false}]}`)
	if got, want := entriesOf(t, r), []Entry{{"a", "/a", true}, {"b", "/b", false}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEnabledIsReadAndNeverLost(t *testing.T) {
	on := []string{`null`, `true`, `1`, `"true"`, `" Yes "`}
	off := []string{`false`, `0`, `0.0`, `""`, `"false"`, `"No"`, `"disabled"`, `[]`, `false, "enabled": true`, `true, "Enabled": false`}
	for _, value := range slices.Concat(on, off) {
		r := registryWith(t, `{"hosts": [{"id": "a", "dir": "/a", "enabled": `+value+`}]}`)
		want := slices.Contains(on, value)
		before := entriesOf(t, r)[0].Enabled
		register(t, r, "a", "/moved")
		if after := entriesOf(t, r)[0]; before != want || after != (Entry{"a", "/moved", want}) {
			t.Errorf("%s: read %v, then %v", value, before, after)
		}
		var written struct {
			Hosts []map[string]json.RawMessage
		}
		disktest.Must(t, json.Unmarshal([]byte(disktest.Read(t, r.Path())), &written))
		if spelt := string(written.Hosts[0]["enabled"]); !want && !slices.Contains([]string{`false`, `0`, `""`}, spelt) {
			t.Errorf("%s was written as %s, which other hosts take for on", value, spelt)
		}
	}
}

func TestARewriteChangesNothingElse(t *testing.T) {
	const before = `{
  "_note": "another host's — <&>",
  "hosts": [
    {
      "z": 1.50,
      "id": "a",
      "dir": "/old",
      "enabled": false
    },
    "no object"
  ],
  "extra": {
    "z": [],
    "a": 12345678901234567890
  }
}
`
	r := registryWith(t, before)
	register(t, r, "a", "/技能 <&>")
	if got, want := disktest.Read(t, r.Path()), strings.Replace(before, "/old", "/技能 <&>", 1); got != want || len(backups(r)) > 0 {
		t.Errorf("got %s with copies %q, want %s", got, backups(r), want)
	}
}

func TestAFileThatHoldsNothingCountsAsAbsent(t *testing.T) {
	cwd, err := os.Getwd()
	disktest.Must(t, err)
	want := fmt.Sprintf("{\n  \"_note\": %q,\n  \"hosts\": [\n    {\n      \"id\": \"a\",\n      \"dir\": %q,\n      \"enabled\": true\n    }\n  ]\n}\n", note, filepath.Join(cwd, "skills"))
	for _, r := range []*Registry{New(filepath.Join(t.TempDir(), "new", "root")), registryWith(t, ""), registryWith(t, " \r\n"), registryWith(t, "[]"), registryWith(t, "{}")} {
		register(t, r, " a ", "skills")
		if got := disktest.Read(t, r.Path()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARightEntryCostsNoWriteAndNoLock(t *testing.T) {
	r := registryWith(t, "\uFEFF"+`{"hosts": [{"id": "a", "dir": "/a/", "enabled": "false"},]}`)
	r.files = &disktest.Faulty{Before: func(step, path string) { t.Errorf("%s %s", step, path) }}
	register(t, r, "a", "/a")
	if names := disktest.Names(filepath.Dir(r.Path())); len(names) != 1 {
		t.Errorf("the root holds %q", names)
	}
}

func TestALenientFileIsRewrittenStrictWithACopy(t *testing.T) {
	const typed = "\uFEFF{\r\n// work laptop\r\n\"hosts\": [{\"id\": \"a\", \"enabled\": false,},],\r\n}"
	r := registryWith(t, typed)
	register(t, r, "a", "/a")
	if got := entriesOf(t, r); !json.Valid([]byte(disktest.Read(t, r.Path()))) || !slices.Equal(got, []Entry{{"a", "/a", false}}) {
		t.Errorf("wrote %s", disktest.Read(t, r.Path()))
	}
	if copies := backups(r); len(copies) != 1 || disktest.Read(t, copies[0]) != typed {
		t.Errorf("copies: %q", copies)
	}
}

func TestAnUnreadableFileIsNeverReplaced(t *testing.T) {
	for content, cause := range map[string]string{
		"{\n  \"hosts\": [{\"id\": \"a\" \"enabled\": false}]}": "line 2, column 24",
		`[{"id": "a", "dir": "/a", "enabled": false}]`:          "must be an object",
		`{"hosts": {"a": {"enabled": false}}}`:                  "must be a list",
		"{}" + strings.Repeat(" ", MaxBytes):                    "limit of 1 MiB",
	} {
		r := registryWith(t, content)
		hosts, err := r.Register("b", "/b")
		for _, err := range []error{err, r.SetEnabled("a", true), r.Remove("a")} {
			if !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
		if disktest.Read(t, r.Path()) != content || len(hosts.Entries) > 0 {
			t.Errorf("%s: the file changed, or named hosts", cause)
		}
	}
}

func TestAWriteCannotPassTheLimit(t *testing.T) {
	r := registryWith(t, `{"_note": "`+strings.Repeat("n", MaxBytes-20)+`"}`)
	if _, err := r.Register("a", "/a"); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") || len(entriesOf(t, r)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestEnableDisableAndRemove(t *testing.T) {
	r := registryWith(t, `{"hosts": [{"id": "a", "dir": "/a"}, {"id": "b", "dir": "/b", "enabled": 0}, {"id": "c", "dir": "/c"}, {"id": "c", "dir": "/d"}]}`)
	disktest.Must(t, errors.Join(r.SetEnabled("a", false), r.SetEnabled("b", true), r.Remove("c")))
	if got, want := entriesOf(t, r), []Entry{{"a", "/a", false}, {"b", "/b", true}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, err := range []error{r.SetEnabled("c", true), r.Remove("c")} {
		if !errors.Is(err, ErrUnknownHost) || !strings.Contains(err.Error(), `["a" "b"]`) {
			t.Errorf("got %v", err)
		}
	}
}

func TestSharedDirectories(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Chdir(home)
	for _, dir := range []string{"own", "twice", "private", "relative", "repeated"} {
		disktest.Must(t, os.Mkdir(dir, 0o755))
	}
	disktest.Must(t, os.Symlink("private", "alias"))
	r := registryWith(t, strings.ReplaceAll(`{"hosts": [
		{"id": "self", "dir": "HOME/own"}, {"id": "gone", "dir": "HOME/gone"}, {"id": "relative", "dir": "relative"},
		{"id": "first", "dir": "~/twice"}, {"id": "second", "dir": "HOME/twice/"},
		{"id": "on", "dir": "HOME/private"}, {"id": "off", "dir": "HOME/alias", "enabled": false},
		{"id": "repeated", "dir": "HOME/repeated"}, {"id": "repeated", "dir": "HOME/repeated", "enabled": false}]}`, "HOME", home))
	hosts, err := r.Read()
	disktest.Must(t, err)
	if got, want := hosts.Shared("self"), []Entry{{"first", filepath.Join(home, "twice"), true}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASymlinkedRegistryStaysOne(t *testing.T) {
	target, r := registryWith(t, ""), New(t.TempDir())
	disktest.Must(t, os.Symlink(target.Path(), r.Path()))
	register(t, r, "a", "/a")
	if _, err := os.Readlink(r.Path()); err != nil || len(entriesOf(t, target)) != 1 {
		t.Errorf("the link: %v; its target: %v", err, entriesOf(t, target))
	}
}

func TestAnEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	const shown, hidden = `{"hosts": [{"id": "a", "dir": "/a", "enabled": 1}]}`, `{"hosts": [{"id": "a", "dir": "/a", "enabled": 0}]}`
	for _, age := range []time.Duration{0, 60 * time.Millisecond} {
		r := registryWith(t, shown)
		before, err := os.Stat(r.Path())
		disktest.Must(t, err)
		time.Sleep(age) // Only the clock makes a file old enough to be remembered.
		wasEnabled := entriesOf(t, r)[0].Enabled
		disktest.Write(t, r.Path(), hidden)
		disktest.Must(t, os.Chtimes(r.Path(), before.ModTime(), before.ModTime()))
		if after := entriesOf(t, r)[0]; !wasEnabled || after.Enabled {
			t.Errorf("at an age of %v: enabled %v, then %v", age, wasEnabled, after.Enabled)
		}
		disktest.Must(t, os.Remove(r.Path()))
		if left := entriesOf(t, r); len(left) > 0 {
			t.Errorf("at an age of %v: a deleted registry still has %v", age, left)
		}
	}
}

func BenchmarkRegisterWhenRight(b *testing.B) {
	r := New(b.TempDir())
	for host := range 6 {
		register(b, r, fmt.Sprint("host", host), fmt.Sprint("/skills", host))
	}
	for b.Loop() {
		register(b, r, "host5", "/skills5")
	}
}
