package model

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestAStreamingAgentIsAnsweredAndRecorded(t *testing.T) {
	server, err := Serve(Scripted{}, "the prompt")
	if err != nil {
		t.Fatal(err)
	}
	const start = `{"stream": true, "tools": [{"type": "function", "function": {"name": "lib__skill_search"}}], "messages": [
		{"role": "user", "content": [{"type": "text", "text": "injected"}]}, {"role": "user", "content": "the agent's own"}`
	for _, c := range []struct{ request, want, finish string }{
		{start + `]}`, `"name":"lib__skill_search","arguments":"{\"query\":\"the prompt\"}"`, "tool_calls"},
		{start + `, {"role": "assistant", "content": null}, {"role": "tool", "tool_call_id": "rewritten", "content": "[{\"text\": \"found\"}, \"found\"]"}]}`, `found`, "stop"},
	} {
		response, err := http.Post(server.URL+completionsPath, "application/json", strings.NewReader(c.request))
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if text := string(body); !strings.Contains(text, c.want) || !strings.Contains(text, `"finish_reason":"`+c.finish+`"`) || !strings.HasSuffix(text, "data: [DONE]\n\n") {
			t.Errorf("got %s", text)
		}
	}
	exchanges, err := server.Close()
	if last := exchanges[1].Request; err != nil || last.Injected() != "injected\n\nthe agent's own\n" || last.ToolResults() != "text\nfound\n" {
		t.Errorf("recorded %+v, %v", last, err)
	}
}
