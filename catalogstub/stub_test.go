package catalogstub

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

func start(t *testing.T) Client {
	server, err := Listen(Loopback, NewHandler())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	client := Client{BaseURL: server.URL, Catalog: "one"}
	for _, skill := range []Skill{
		{Source: Hub, ID: "u-1", SkillID: "acme/tea", Name: "tea", Description: "Steep oolong", SkillMD: "text", Bundle: []byte("PK-bundle!")},
		{Source: ClawHub, ID: "1", Slug: "tea", Owner: "acme", Version: "1", Description: "Steep oolong", Flag: "suspicious", Bundle: []byte("acme's")},
		{Source: ClawHub, ID: "2", Slug: "tea", Owner: "other"},
		{Source: SkillHubCN, ID: "3", Slug: "cha", Owner: "acme", Description: "冲泡乌龙茶", Flag: "malicious"},
	} {
		if err := client.Publish(t.Context(), skill); err != nil {
			t.Fatal(err)
		}
	}
	return client
}

// fetch gives the status and the body, or what went wrong.
func fetch(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return "no reply"
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s %v", response.StatusCode, body, err)
}

func TestEachSourceAnswersInItsOwnForm(t *testing.T) {
	client := start(t)
	for path, want := range map[string]string{
		"one/hub/openapi/v1/skills?q=how+to+steep":               `"items":[{"id":"u-1","skill_id":"acme/tea","name":"tea",`,
		"one/hub/openapi/v1/skills?q=coffee":                     `"items":[],"total":0`,
		"two/hub/openapi/v1/skills?q=steep":                      `"items":[],"total":0`,
		"one/hub/openapi/v1/skills/u-1":                          `"skill_md":"text"`,
		"one/hub/openapi/v1/skills/u-2":                          `"status":60001`,
		"one/hub/openapi/v1/skills/u-1/download?source=cli":      "200 PK-bundle!",
		"one/hub/openapi/v1/skills/u-1/download?source=x":        "422",
		"one/clawhub/api/v1/search?q=oolong":                     `"isSuspicious":true`,
		"one/clawhub/api/v1/download?slug=tea":                   "409",
		"one/clawhub/api/v1/download?slug=tea&ownerHandle=acme":  "200 acme's",
		"one/clawhub/api/v1/skills/tea?ownerHandle=acme":         `{"latestVersion":{"version":"1"}}`,
		"one/skillhub_cn/api/skills?keyword=%E4%B9%8C%E9%BE%99":  `{"status":"malicious"}`,
		"one/skillhub_cn/api/v1/download?slug=cha&version=9.9.9": "404",
	} {
		if got := fetch(client.BaseURL + "/c/" + path); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
	if err := client.Withdraw(t.Context(), Hub, "u-1"); err != nil || !strings.HasPrefix(fetch(client.Endpoint(Hub)+"/openapi/v1/skills/u-1"), "404") {
		t.Errorf("a withdrawn skill is still offered (%v)", err)
	}
}

func TestAFaultHitsItsRouteOnlyAndIsLogged(t *testing.T) {
	for kind, want := range map[FaultKind]string{
		Dropped: "no reply", ServerError: "500 {", Cut: "200 PK-bu unexpected EOF", Nonsense: "200 <html>", RateLimited: "429 {",
	} {
		client := start(t)
		detail := client.Endpoint(Hub) + "/openapi/v1/skills/u-1"
		if err := client.SetFault(t.Context(), Fault{Kind: kind, Route: Download}); err != nil {
			t.Fatal(err)
		}
		got, healthy := fetch(detail+"/download"), fetch(detail)
		log, err := client.Requests(t.Context())
		if !strings.HasPrefix(got, want) || !strings.HasPrefix(healthy, "200 {") || err != nil || len(log) != 2 || log[0].Fault != kind || log[1].Fault != "" {
			t.Errorf("%s: got %q, then %q, and the log %+v (%v)", kind, got, healthy, log, err)
		}
	}
	if err := start(t).SetFault(t.Context(), Fault{Kind: "slow"}); err == nil {
		t.Error("an unknown fault is accepted")
	}
}

func TestAHeldDownloadEndsWhenReleased(t *testing.T) {
	client := start(t)
	if err := client.SetFault(t.Context(), Fault{Kind: Held}); err != nil {
		t.Fatal(err)
	}
	downloaded := make(chan string)
	go func() { downloaded <- fetch(client.Endpoint(Hub) + "/openapi/v1/skills/u-1/download") }()
	if err := client.AwaitFault(t.Context()); err != nil {
		t.Fatal(err)
	}
	select {
	case got := <-downloaded:
		t.Fatalf("the download was not held: %s", got)
	default:
	}
	if err := client.SetFault(t.Context(), Fault{}); err != nil {
		t.Fatal(err)
	}
	if got := <-downloaded; got != "200 PK-bundle! <nil>" {
		t.Errorf("got %s", got)
	}
}
