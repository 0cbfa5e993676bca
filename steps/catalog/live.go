package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/skillconform/skillconform/steps/outcome"
)

const (
	// probeTimeout is a little over the 2 seconds that clients give a hub. A slower hub would fail sound hosts.
	probeTimeout = 3 * time.Second
	maxReply     = 64 << 20
	// Clients drop an item below these scores.
	minQuality, minSafety = 0.45, 0.7
	// promptWords is enough to match one skill, and within what clients send a catalogue.
	promptWords = 20
)

// topics are searched in turn for a skill to test with. The last asks for anything.
var topics = []string{"extract tables from pdf documents", "review code in a pull request", ""}

// liveHub is a hub that the kit can only read.
type liveHub struct {
	url, key string
	// id and prompt belong to the skill that choose found.
	id, prompt string
	// turn runs one case at a time, to stay within the hub's rate limits.
	turn sync.Mutex
}

type hubItem struct {
	ID          string   `json:"id"`
	Description string   `json:"description"`
	Quality     *float64 `json:"quality_score"`
	Safety      *float64 `json:"score_safety"`
}

type hubPage struct {
	Items []hubItem `json:"items"`
}

func (i hubItem) acceptable() bool {
	return (i.Quality == nil || *i.Quality >= minQuality) && (i.Safety == nil || *i.Safety >= minSafety)
}

func silent(err error) *outcome.Error {
	return outcome.Blocked("check the --catalog URL and SKILLSEARCH_HUB_API_KEY, or use --catalog embedded", "the catalogue does not answer the kit either: %v", err)
}

// choose finds a skill that any client would take, or says why the hub is of no use.
func (h *liveHub) choose(ctx context.Context) *outcome.Error {
	for _, topic := range topics {
		page, err := h.search(ctx, topic)
		if err != nil {
			return silent(err)
		}
		for _, item := range page.Items {
			words := strings.Fields(item.Description)
			if len(words) < 4 || !item.acceptable() {
				continue
			}
			detail, err := result[hubItem](ctx, h, "/"+url.PathEscape(item.ID))
			if err != nil {
				return silent(err)
			}
			if detail.acceptable() {
				h.id, h.prompt = item.ID, strings.Join(words[:min(len(words), promptWords)], " ")
				return h.probe(ctx)
			}
		}
	}
	return outcome.Blocked("publish a skill on the hub, or use --catalog embedded", "the hub offers no skill that a client would take")
}

// probe makes the three requests that an install takes.
func (h *liveHub) probe(ctx context.Context) *outcome.Error {
	page, err := h.search(ctx, h.prompt)
	if err == nil && len(page.Items) == 0 {
		err = errors.New("it no longer finds the skill that it offered")
	}
	if err == nil {
		_, err = result[hubItem](ctx, h, "/"+url.PathEscape(h.id))
	}
	if err == nil {
		var bundle []byte
		if bundle, err = h.get(ctx, "/"+url.PathEscape(h.id)+"/download?source=cli"); err == nil && !strings.HasPrefix(string(bundle), "PK") {
			err = errors.New("its download is no zip")
		}
	}
	if err != nil {
		return silent(err)
	}
	return nil
}

// use holds no host to a hub that has gone silent meanwhile.
func (h *liveHub) use(ctx context.Context, run func() error) error {
	h.turn.Lock()
	defer h.turn.Unlock()
	err := run()
	if _, isVerdict := errors.AsType[*outcome.Error](err); isVerdict {
		if blocked := h.probe(ctx); blocked != nil {
			return blocked
		}
	}
	return err
}

func (h *liveHub) search(ctx context.Context, query string) (hubPage, error) {
	return result[hubPage](ctx, h, "?"+url.Values{"q": {query}, "limit": {"5"}}.Encode())
}

func (h *liveHub) get(ctx context.Context, below string) ([]byte, error) {
	return get(ctx, h.url+"/openapi/v1/skills"+below, h.key)
}

func result[T any](ctx context.Context, h *liveHub, below string) (T, error) {
	var envelope struct {
		Status *int `json:"status"`
		Result T    `json:"result"`
	}
	body, err := h.get(ctx, below)
	if err == nil && (json.Unmarshal(body, &envelope) != nil || envelope.Status == nil || *envelope.Status != 0) {
		err = fmt.Errorf("its reply is not a hub's success: %.120q", body)
	}
	return envelope.Result, err
}

// probeClient sends the key to the hub alone, and never along a redirect.
var probeClient = &http.Client{Timeout: probeTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
	if next.Header.Del("Authorization"); len(via) > 5 {
		return errors.New("too many redirects")
	}
	return nil
}}

func get(ctx context.Context, address, key string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := probeClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", response.StatusCode)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxReply))
}
