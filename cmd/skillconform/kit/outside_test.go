package kit

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/moby/moby/client"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/catalogstub/container"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/catalog"
)

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// closedPort is one that this test had open a moment ago.
func closedPort() string {
	server := httptest.NewServer(nil)
	server.Close()
	return server.URL
}

func TestASilentCatalogueBlocksOnlyWhatNeedsIt(t *testing.T) {
	report := runExpecting(t, 3, "--sim", "raven", "--only", "S1,S5", "--catalog", closedPort())
	wantTally(t, report, "S1:BLOCKED S5:PASS")
	if report.Catalog != "external" || report.Results[0].Unblock == "" {
		t.Errorf("catalog %q, result %+v", report.Catalog, report.Results[0])
	}
}

func TestARunningStubIsUsed(t *testing.T) {
	var requests atomic.Int64
	handler := catalogstub.NewHandler()
	handler.OnRequest = func(catalogstub.Request) { requests.Add(1) }
	wantTally(t, runExpecting(t, 0, "--sim", "raven", "--mode", "auto", "--only", "S1,S8", "--catalog", serve(t, handler)+"/"), "S1:PASS S8:PASS")
	if requests.Load() == 0 {
		t.Error("the stub was never asked")
	}
}

// liveHub has a hub's routes and no control API. It answers until it has served the given number of downloads.
func liveHub(t *testing.T, downloads int64) string {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "pdf", "SKILL.md"),
		"---\nname: pdf-tables\ndescription: Extract tables from scanned PDF documents\n---\n# Tables\n\nDetect the ruling lines before the cells.\n")
	skills, err := catalog.FromFolder(dir)
	stub := catalogstub.NewHandler()
	if err == nil {
		err = catalogstub.Client{BaseURL: serve(t, stub), Catalog: "live"}.Publish(t.Context(), skills[0])
	}
	if err != nil {
		t.Fatal(err)
	}
	var served atomic.Int64
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/download") && served.Add(1) > downloads {
			http.Error(w, "slow down", http.StatusTooManyRequests)
			return
		}
		r.URL.Path = catalogstub.Endpoint("", "live", catalogstub.Hub) + r.URL.Path
		stub.ServeHTTP(w, r)
	}))
}

func TestALiveHubRunsWhatNeedsNoControl(t *testing.T) {
	report := runExpecting(t, 3, "--sim", "raven", "--mode", "auto", "--only", "S1,S2,S3,S8", "--catalog", liveHub(t, 100))
	wantTally(t, report, "S1:PASS S1:BLOCKED S2:PASS S2:BLOCKED S3:PASS S8:BLOCKED")
	wantTally(t, runExpecting(t, 1, "--hook", "true", "--only", "S1,S2,S3", "--jobs", "2", "--catalog", liveHub(t, 100)),
		"S1:FAIL S1:BLOCKED S2:FAIL S2:BLOCKED S3:FAIL")
}

func TestALiveHubThatStopsAnsweringFailsNoHost(t *testing.T) {
	wantTally(t, runExpecting(t, 3, "--sim", "raven", "--mode", "auto", "--only", "S1", "--catalog", liveHub(t, 1)), "S1:BLOCKED")
}

func TestTheContainerServesAndLeavesNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stub of these tests is built for this system, and the container needs one for Linux")
	}
	engine, err := container.Engine(t.Context())
	if err != nil {
		unavailable(t, err)
	}
	defer engine.Close()
	stub, err := container.Start(t.Context(), filepath.Join(binDir, "catalogstub"))
	if err != nil {
		t.Fatal(err)
	}
	ours := client.Filters{}.Add("label", container.Label+"="+stub.Run)
	leftovers := func() (containers client.ContainerListResult, images int) {
		containers, containerErr := engine.ContainerList(t.Context(), client.ContainerListOptions{All: true, Filters: ours})
		listed, imageErr := engine.ImageList(t.Context(), client.ImageListOptions{All: true, Filters: ours})
		if containerErr != nil || imageErr != nil {
			t.Error(containerErr, imageErr)
		}
		return containers, len(listed.Items)
	}
	if containers, images := leftovers(); len(containers.Items) != 1 || images == 0 || containers.Items[0].Ports[0].IP.String() != "127.0.0.1" {
		t.Errorf("want one container on 127.0.0.1 and its image, got %+v and %d images", containers.Items, images)
	}
	if err := stub.Close(); err != nil {
		t.Error(err)
	}
	if containers, images := leftovers(); len(containers.Items)+images > 0 {
		t.Errorf("left behind: %+v and %d images", containers.Items, images)
	}

	report := runExpecting(t, 0, "--sim", "raven", "--mode", "auto", "--only", "S1,S8", "--catalog", "container")
	if wantTally(t, report, "S1:PASS S8:PASS"); report.Catalog != "container" {
		t.Errorf("catalog %q", report.Catalog)
	}
}

func TestTheContainerNeverFallsBack(t *testing.T) {
	alone := filepath.Join(t.TempDir(), "skillconform")
	program, err := os.ReadFile(filepath.Join(binDir, "skillconform"))
	if err != nil {
		t.Fatal(err)
	}
	for kit, want := range map[string]string{writeFile(t, alone, string(program)): "no static Linux catalogstub", "skillconform": "no container engine"} {
		if runtime.GOOS != "linux" && kit != alone {
			continue
		}
		out := t.TempDir()
		run := exec.Command(kit, "run", "--sim", "raven", "--mode", "auto", "--only", "S1,S5", "--catalog", "container", "--out", out)
		run.Env = append(os.Environ(), "DOCKER_HOST=unix://"+filepath.Join(out, "no.sock"))
		output, _ := run.CombinedOutput()
		report, err := reports.Read(out)
		if err != nil || run.ProcessState.ExitCode() != 3 {
			t.Fatalf("%v, %v:\n%s", err, run.ProcessState, output)
		}
		wantTally(t, report, "S1:BLOCKED S5:PASS")
		wantText(t, report.Results[0].Reason, want)
	}
}

func TestAModelThatNeverCallsTheToolIsInconclusive(t *testing.T) {
	report := runExpecting(t, 3, "--sim", "hermes", "--sim", "deepseek-harness", "--mode", "on_demand", "--only", "S5,P2", "--model", "memory")
	wantTally(t, report, "S5:INCONCLUSIVE P2:INCONCLUSIVE")
	if direct := report.Results[0].Direct; direct != reports.Pass {
		t.Errorf("the direct result is %v", direct)
	}
	// In auto the skill reaches the model, whose invented reply still does not pass.
	wantTally(t, runExpecting(t, 3, "--sim", "raven", "--mode", "auto", "--only", "S5,P2", "--model", "memory"), "S5:PASS P2:INCONCLUSIVE")
}

func TestAHostThatDoesNotRegisterFailsWhateverTheModelDoes(t *testing.T) {
	server := script(t, "SKILLSEARCH_SHARE_SKILLS=off exec skillsearch mcp")
	wantTally(t, runExpecting(t, 1, "--mcp", server, "--only", "J1", "--model", "memory"), "J1:FAIL")
}

// realModel is an OpenAI-compatible server that wants a key, and searches for what rephrase makes of the prompt.
func realModel(t *testing.T, rephrase func(string) string) string {
	t.Setenv("SKILLSEARCH_E2E_MODEL", "small")
	t.Setenv("SKILLSEARCH_E2E_API_KEY", "model-key")
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request model.Request
		if json.NewDecoder(r.Body).Decode(&request) != nil || request.Model != "small" || r.URL.Path != "/v1/chat/completions" ||
			r.Header.Get("Authorization") != "Bearer model-key" {
			http.Error(w, "bad request", http.StatusBadRequest)
			return
		}
		answer, _ := model.Scripted{}.Complete(r.Context(), rephrase(string(request.Messages[len(request.Messages)-1].Content)), request)
		encoded, _ := json.Marshal(answer)
		_, _ = w.Write([]byte(`{"choices": [{"message": ` + string(encoded) + `}]}`))
	})) + "/v1"
}

func TestARealModelIsPutInTheLoop(t *testing.T) {
	hosts := []string{"--sim", "hermes", "--sim", "deepseek-harness", "--only", "P2"}
	wantTally(t, runExpecting(t, 0, append(hosts, "--model", realModel(t, strings.ToUpper))...), "P2:PASS")
	offTopic := realModel(t, func(string) string { return "holiday ideas" })
	wantTally(t, runExpecting(t, 3, append(hosts, "--mode", "on_demand", "--model", offTopic)...), "P2:INCONCLUSIVE")
	wantTally(t, runExpecting(t, 3, append(hosts, "--model", closedPort())...), "P2:BLOCKED")
}

func TestASlowModelFailsNoAgent(t *testing.T) {
	t.Setenv("SKILLSEARCH_E2E_MODEL", "slow")
	slow := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	report := runExpecting(t, 3, "--sim", "deepseek-harness", "--mode", "on_demand", "--only", "P3", "--timeout", "5s", "--model", slow)
	wantTally(t, report, "P3:BLOCKED")
}
