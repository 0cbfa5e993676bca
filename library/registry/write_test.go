//go:build unix

package registry

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

const optedOut = `{"hosts": [{"id": "private", "dir": "/private", "enabled": false}]}`

func TestAWriteInterruptedAtEveryStep(t *testing.T) {
	const typed = "// mine\n" + optedOut
	want := []Entry{{"private", "/private", false}, {"new", "/new", true}}
	disktest.EveryStep(t, func(t *testing.T, files *disktest.Faulty) {
		next := registryWith(t, typed)
		hosts, err := (&Registry{path: next.path, files: files}).Register("new", "/new")
		if files.Struck() && (err == nil || disktest.Read(t, next.path) != typed || !slices.Equal(hosts.Entries, want[:1])) {
			t.Errorf("got %v and %v; the file is %s", hosts.Entries, err, disktest.Read(t, next.path))
		}
		register(t, next, "new", "/new")
		if names := disktest.Names(filepath.Dir(next.path)); len(names) != 3 || !slices.Equal(entriesOf(t, next), want) || disktest.Read(t, backups(next)[0]) != typed {
			t.Errorf("want the registry, its copy and its lock; got %q with %v", names, entriesOf(t, next))
		}
	})
}

// The test binary is also each racing host: it registers in every root that it is told.
func TestSixtyFourProcessesLoseNoEntry(t *testing.T) {
	t.Parallel()
	const hosts, rounds, idVariable = 64, 20, "REGISTRY_TEST_HOST"
	if id := os.Getenv(idVariable); id != "" {
		for roots := bufio.NewScanner(os.Stdin); roots.Scan(); {
			_, err := New(roots.Text()).Register(id, "/"+id)
			fmt.Println(err)
		}
		return
	}
	orders, answers := make([]io.WriteCloser, hosts), make([]*bufio.Reader, hosts)
	for at := range hosts {
		host := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		host.Env = append(os.Environ(), fmt.Sprint(idVariable, "=host", at), "GORACE=atexit_sleep_ms=0", "GOMAXPROCS=1")
		stdin, inErr := host.StdinPipe()
		stdout, outErr := host.StdoutPipe()
		disktest.Must(t, errors.Join(inErr, outErr, host.Start()))
		t.Cleanup(func() { disktest.Must(t, errors.Join(stdin.Close(), host.Wait())) })
		orders[at], answers[at] = stdin, bufio.NewReader(stdout)
	}
	for round := range rounds {
		r := registryWith(t, optedOut)
		for _, order := range orders {
			fmt.Fprintln(order, filepath.Dir(r.Path()))
		}
		for at, answer := range answers {
			if line, err := answer.ReadString('\n'); line != "<nil>\n" {
				t.Fatalf("round %d: %s %v", round, line, err)
			}
			if at%8 == 0 && entriesOf(t, r)[0].Enabled {
				t.Fatalf("round %d: a reader beside the writers lost the opt-out", round)
			}
		}
		if entries := entriesOf(t, r); len(entries) != hosts+1 || entries[0].Enabled {
			t.Fatalf("round %d ended with %d entries: %v", round, len(entries), entries)
		}
	}
}

func TestAStuckLockHolderIsNotWaitedForForEver(t *testing.T) {
	t.Parallel()
	r := registryWith(t, optedOut)
	unlock, err := r.lock()
	disktest.Must(t, err)
	defer unlock()
	if hosts, err := r.Register("new", "/new"); !errors.Is(err, disk.ErrBusy) || len(hosts.Entries) != 1 {
		t.Errorf("got %v, %v", hosts.Entries, err)
	}
}

func TestEditsFollowAModel(t *testing.T) {
	t.Parallel()
	disktest.SeedProperties(t, 30)
	rapid.Check(t, func(check *rapid.T) {
		r, model := New(t.TempDir()), []Entry{}
		pick := func(check *rapid.T) (string, int) {
			id := rapid.SampledFrom([]string{"a", "b", "技能"}).Draw(check, "id")
			return id, slices.IndexFunc(model, func(entry Entry) bool { return entry.ID == id })
		}
		known := func(check *rapid.T, at int, err error) bool {
			if at >= 0 && err != nil || at < 0 && !errors.Is(err, ErrUnknownHost) {
				check.Fatalf("entry %d: %v", at, err)
			}
			return at >= 0
		}
		check.Repeat(map[string]func(*rapid.T){
			"register": func(check *rapid.T) {
				id, at := pick(check)
				if at < 0 {
					at, model = len(model), append(model, Entry{ID: id, Enabled: true})
				}
				model[at].Dir = rapid.SampledFrom([]string{"/one", "/t\"w\\o"}).Draw(check, "dir")
				register(check, r, id, model[at].Dir)
			},
			"switch": func(check *rapid.T) {
				id, at := pick(check)
				if enabled := rapid.Bool().Draw(check, "enabled"); known(check, at, r.SetEnabled(id, enabled)) {
					model[at].Enabled = enabled
				}
			},
			"remove": func(check *rapid.T) {
				if id, at := pick(check); known(check, at, r.Remove(id)) {
					model = slices.Delete(model, at, at+1)
				}
			},
			"opt all out in an editor": func(check *rapid.T) {
				if len(model) == 0 {
					check.Skip("no entry")
				}
				off := rapid.SampledFrom([]string{`false,`, `"false"`, "0 // private"}).Draw(check, "off")
				typed := strings.NewReplacer("true\n", off+"\r\n", "\uFEFF", "").Replace(disktest.Read(check, r.Path()))
				disktest.Write(check, r.Path(), "\uFEFF"+typed)
				for at := range model {
					model[at].Enabled = false
				}
			},
			"": func(check *rapid.T) {
				if got := entriesOf(check, r); !slices.Equal(got, model) {
					check.Fatalf("got %v, want %v", got, model)
				}
			},
		})
	})
}

func TestANamedPipeIsNotWaitedOn(t *testing.T) {
	r := New(t.TempDir())
	disktest.Must(t, syscall.Mkfifo(r.Path(), 0o644))
	if _, err := r.Register("a", "/a"); !errors.Is(err, ErrUnreadable) {
		t.Errorf("got %v", err)
	}
}

func TestPermissions(t *testing.T) {
	disktest.Unprivileged(t, func() {
		r := registryWith(t, optedOut)
		disktest.Chmod(t, r.Path(), 0o200)
		if _, err := r.Register("new", "/new"); !errors.Is(err, ErrUnreadable) || len(r.Diagnose()) != 1 {
			t.Errorf("an unreadable file: %v, %+v", err, r.Diagnose())
		}
		disktest.Chmod(t, r.Path(), 0o644)
		disktest.Chmod(t, filepath.Dir(r.Path()), 0o555)
		register(t, r, "private", "/private")
		if hosts, err := r.Register("new", "/new"); !errors.Is(err, fs.ErrPermission) || len(hosts.Entries) != 1 || disktest.Read(t, r.Path()) != optedOut {
			t.Errorf("a read-only root: %v, %v", hosts.Entries, err)
		}
	})
}
