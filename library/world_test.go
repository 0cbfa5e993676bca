package library_test

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/settings"
)

// Each subject shares several words with its own prompt and none with the other.
const (
	invoices      = "Audit vendor invoices for duplicate payments"
	invoicePrompt = "audit these vendor invoices for duplicate payments"
	glaciers      = "Measure glacier retreat from satellite imagery"
	glacierPrompt = "measure the glacier retreat in this satellite imagery"
)

// world is a scratch home that several hosts share.
type world struct {
	*testing.T
	home string
}

func newWorld(t *testing.T) world {
	t.Parallel()
	return world{t, t.TempDir()}
}

func (w world) path(name string) string { return filepath.Join(w.home, filepath.FromSlash(name)) }

// host has the directory ~/<id>, works in ~/work and shares ~/root.
func (w world) host(id string, env ...string) *library.Library {
	return library.Open(settings.Resolve(settings.Sources{
		Env:    append([]string{"HOME=" + w.home, "USERPROFILE=" + w.home, "SKILLSEARCH_HOME=~/root"}, env...),
		Dir:    w.path("work"),
		Config: &settings.Layer{HostID: id, SkillsDirs: []string{"~/" + id}},
	}))
}

func (w world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w world) write(name, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o644))
}

func (w world) link(name, target string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	w.must(os.Symlink(w.path(target), w.path(name)))
}

func (w world) exists(name string) bool {
	_, err := os.Lstat(w.path(name))
	return err == nil
}

func skillFile(name, description, body string, keys ...string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: %s\n%s\n---\n%s\n", name, description, strings.Join(keys, "\n"), body)
}

// skill writes a skill that is named after its folder.
func (w world) skill(dir, description, body string, keys ...string) {
	w.Helper()
	w.write(dir+"/SKILL.md", skillFile(filepath.Base(dir), description, body, keys...))
}

// serves takes a turn as a face does, and checks the bodies.
func (w world) serves(host *library.Library, prompt string, bodies ...string) engine.Turn {
	w.Helper()
	return w.answers(host, engine.TurnRequest{Prompt: prompt}, bodies...)
}

func (w world) answers(host *library.Library, req engine.TurnRequest, bodies ...string) engine.Turn {
	w.Helper()
	_ = host.Register(w.Context()) // a face goes on too
	turn, err := host.Turn(w.Context(), req)
	w.must(err)
	var got []string
	for _, served := range turn.Skills {
		got = append(got, served.Body)
	}
	if !slices.Equal(got, bodies) {
		w.Fatalf("%q served %q, want %q; notices %q, warnings %q", req.Prompt, got, bodies, turn.Notices, turn.Warnings)
	}
	return turn
}

func (w world) mentions(texts []string, want string) {
	w.Helper()
	if !strings.Contains(strings.Join(texts, "\n"), want) {
		w.Errorf("want %q in %q", want, texts)
	}
}

// hub offers its skills for any query. A skill's id is id-<name>, and its origin hub/acme_<name>.
type hub struct {
	env string

	mu        sync.Mutex
	items     map[string]map[string]string
	broken    bool
	downloads int
}

func (w world) hub() *hub {
	h := &hub{items: map[string]map[string]string{}}
	server := httptest.NewServer(h)
	w.Cleanup(server.Close)
	h.env = "SKILLSEARCH_HUB_ENDPOINT=" + server.URL
	return h
}

func (h *hub) publish(name, description, body string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.items["id-"+name] = map[string]string{
		"id": "id-" + name, "skill_id": "acme/" + name, "name": name, "description": description, "skill_md": skillFile(name, description, body),
	}
}

func (h *hub) breakDownloads(broken bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.broken = broken
}

func (h *hub) downloaded() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.downloads
}

func (h *hub) ServeHTTP(out http.ResponseWriter, req *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	id, download := strings.CutSuffix(strings.TrimPrefix(req.URL.Path, "/openapi/v1/skills/"), "/download")
	item, found := h.items[id]
	var result []byte
	switch {
	case req.URL.Path == "/openapi/v1/skills":
		items := []map[string]string{}
		for _, item := range h.items {
			items = append(items, item)
		}
		result, _ = json.Marshal(map[string][]map[string]string{"items": items})
	case !found:
		http.NotFound(out, req)
		return
	case download && h.broken:
		out.WriteHeader(http.StatusInternalServerError)
		return
	case download:
		h.downloads++
		bundle := zip.NewWriter(out)
		file, _ := bundle.Create("wrapper/SKILL.md")
		fmt.Fprint(file, cmp.Or(item["bundled"], item["skill_md"]))
		bundle.Close()
		return
	default:
		result, _ = json.Marshal(item)
	}
	fmt.Fprintf(out, `{"error": "ok", "status": 0, "result": %s}`, result)
}
