package registry

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestMendRebuildsABrokenFileWithItsOptOuts(t *testing.T) {
	offOn := []Entry{{"a", "/a", false}, {"b", "/b", true}}
	for broken, want := range map[string][]Entry{
		`{"_note": "set enabled: false", "hosts": [{"id": "a", "dir": "/a", "enabled": False} {"id": "b", "dir": "/b"}]}`: offOn,
		`{'hosts': [{'id': 'a', 'dir': '/a', 'enabled': 'no'}, {id: "b", dir: "/b", enabled: true}]}`:                     offOn,
		`[{"id": "a", "dir": "/a", "enabled" false}, {"id": "b", "dir": "/b"}]`:                                           offOn,
		`{"hosts": [{"id": "b", "dir": "/b"}, {"id": "a", "dir": "/a", "ena`:                                              {offOn[1], offOn[0]},
		`{"hosts": [{"id": "a", "dir": "C:\Users\me", "enabled": false}]}`:                                                {{"a", `C:\Users\me`, false}},
		`{ not json`: {},
	} {
		r := registryWith(t, broken)
		if problems := r.Diagnose(); len(problems) != 1 || !problems[0].Fixable {
			t.Errorf("%s: %+v", broken, problems)
		}
		backup, err := r.Mend()
		disktest.Must(t, err)
		if got := entriesOf(t, r); !slices.Equal(got, want) || disktest.Read(t, backup) != broken {
			t.Errorf("%s: got %v, want %v", broken, got, want)
		}
	}
}

func TestMendLeavesAnOptOutThatItCannotPlace(t *testing.T) {
	for _, broken := range []string{
		`{"hosts": {"a": {"dir": "/a", "enabled": false}}}`,
		`{"hosts": [{"id": "a", "dir": "/a"}, "enabled": false}]}`,
		`{"hosts": [{"id": "a", "dir": "/a", "enabled": false, "id": "b", "dir": "/b"]}`,
	} {
		r := registryWith(t, broken)
		backup, err := r.Mend()
		if problems := r.Diagnose(); err != nil || backup != "" || disktest.Read(t, r.Path()) != broken || len(problems) != 1 || problems[0].Fixable {
			t.Errorf("%s: %q, %v, %+v", broken, backup, err, problems)
		}
	}
}

func TestDiagnoseGivesLineAndColumn(t *testing.T) {
	problems := registryWith(t, "{\n  \"hosts\": [\n    oops\n").Diagnose()
	if len(problems) != 1 || problems[0].Line != 3 || problems[0].Column != 5 {
		t.Errorf("got %+v", problems)
	}
}

func TestMendDropsDeadEntriesButNoOptOut(t *testing.T) {
	live := t.TempDir()
	r := registryWith(t, strings.ReplaceAll(`{"hosts": [{"id": "live", "dir": "LIVE"}, {"id": "dead", "dir": "LIVE/gone"},
		{"id": "off", "dir": "LIVE/unmounted", "enabled": "false"},]}`, "LIVE", live))
	if problems := r.Diagnose(); len(problems) != 3 {
		t.Errorf("want the comma, the dead entry and the quotes; got %+v", problems)
	}
	_, err := r.Mend()
	disktest.Must(t, err)
	if got, want := entriesOf(t, r), []Entry{{"live", live, true}, {"off", live + "/unmounted", false}}; !slices.Equal(got, want) || len(r.Diagnose()) > 0 {
		t.Errorf("got %v with %+v, want %v", got, r.Diagnose(), want)
	}
}

// Whatever can be read or salvaged is written as strict JSON that names the same hosts.
func FuzzRegistry(f *testing.F) {
	for _, seed := range []string{
		"", "null", `{"hosts": 1}`, "\xff\xfe{\x00}\x00", `{"hosts": [{"id": "a", "dir": "/a", "enabled": fal`,
		`{"hosts": [{"id": "a", "dir": "/\ud83d", "enabled": "off", "x": {"y": [1e999]}}, 3,], /* c */} // d`,
		`{"hosts": [], "hosts": [{"id": "fuzz", "enabled": 0}, {"id": "b", "dir": "~/b", "ENABLED": {}}]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		doc, err := parse(raw)
		if err != nil {
			if doc = salvage(raw); doc == nil {
				return
			}
		}
		before := doc.hosts()
		doc.register("fuzz", "/fuzz")
		written, err := doc.encode()
		if err != nil || !json.Valid(written) {
			t.Fatalf("wrote %q: %v", written, err)
		}
		again, err := parse(written)
		disktest.Must(t, err)
		if again.register("fuzz", "/fuzz") {
			t.Errorf("not registered in %s", written)
		}
		for _, entry := range before.Entries {
			if got, _ := again.hosts().Find(entry.ID); got.Enabled != entry.Enabled || entry.ID != "fuzz" && got != entry {
				t.Errorf("%v became %v", entry, got)
			}
		}
	})
}
