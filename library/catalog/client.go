package catalog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/plaintext"
)

const (
	maxRedirects = 5
	// maxQuoted is how much of a service's own words an error repeats.
	maxQuoted = 200
)

// Error is a failure of one catalogue. Its text is safe for a terminal and a log.
type Error struct {
	Source string
	// Status is the HTTP status of a refusal, or 0.
	Status  int
	message string
	kind    error
}

func (e *Error) Error() string { return "catalogue " + e.Source + ": " + e.message }

// Unwrap returns one of this package's errors, a context's, or nil.
func (e *Error) Unwrap() error { return e.kind }

// client makes the requests of one catalogue.
type client struct {
	source   string
	endpoint string // with no final slash
	key      string
	http     *http.Client
}

func newClient(source, endpoint, key string) (*client, error) {
	made := &client{source: source, endpoint: strings.TrimRight(endpoint, "/"), key: key, http: &http.Client{CheckRedirect: checkRedirect}}
	// The endpoint is not quoted, since it may hold a password.
	parsed, err := url.Parse(made.endpoint)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || strings.ContainsAny(endpoint, "?#") {
		return nil, made.fail(nil, "its endpoint must be an http:// or https:// URL with no query")
	}
	if strings.ContainsFunc(key, unicode.IsControl) {
		return nil, made.fail(nil, "its API key holds a line break or another control character")
	}
	return made, nil
}

// Source implements Catalog.
func (c *client) Source() string { return c.source }

// checkRedirect strips the key even on the same host, where net/http would keep it,
// and the referrer, which holds the prompt.
func checkRedirect(next *http.Request, via []*http.Request) error {
	next.Header.Del("Authorization")
	next.Header.Del("Referer")
	next.URL.User = nil
	if len(via) > maxRedirects {
		return fmt.Errorf("more than %d redirects", maxRedirects)
	}
	if via[len(via)-1].URL.Scheme == "https" && next.URL.Scheme != "https" {
		return errors.New("refused a redirect from https to plain http")
	}
	return nil
}

// getJSON decodes the reply of a route into reply.
func getJSON[T any](ctx context.Context, c *client, route string, query url.Values, reply *T) error {
	data, err := c.get(ctx, route, query, MaxReplyBytes, fmt.Sprintf("its reply is larger than the limit of %d MiB", MaxReplyBytes>>20))
	if err == nil && json.Unmarshal(data, reply) != nil {
		return c.nonsense()
	}
	return err
}

func (c *client) getBundle(ctx context.Context, route string, query url.Values) ([]byte, error) {
	data, err := c.get(ctx, route, query, install.MaxDownloadBytes, fmt.Sprintf("the bundle is larger than the limit of %d MiB", install.MaxBundleBytes>>20))
	if err == nil && json.Valid(data) {
		return nil, c.fail(nil, "it answered with JSON and not a zip; a skill that is kept elsewhere, such as on GitHub, has to be copied in by hand")
	}
	return data, err
}

func (c *client) get(ctx context.Context, route string, query url.Values, limit int64, tooLarge string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(c.endpoint+route+"?"+query.Encode(), "?"), nil)
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	request.Header.Set("User-Agent", "skillsearch")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, c.refused(response)
	}
	if response.ContentLength > limit {
		return nil, c.fail(nil, tooLarge)
	}
	data, err := readAtMost(response.Body, limit+1)
	if err != nil {
		return nil, c.unreachable(ctx, err)
	}
	if int64(len(data)) > limit {
		return nil, c.fail(nil, tooLarge)
	}
	return data, nil
}

// readAtMost moves a large body to a buffer of the full limit at once. Its unused
// pages cost nothing, while growing by copies would hold a bundle twice over.
func readAtMost(body io.Reader, limit int64) ([]byte, error) {
	const small = 1 << 20
	start, err := io.ReadAll(io.LimitReader(body, small))
	if err != nil || len(start) < small {
		return start, err
	}
	whole := bytes.NewBuffer(append(make([]byte, 0, limit+bytes.MinRead), start...))
	_, err = whole.ReadFrom(io.LimitReader(body, limit-small))
	return whole.Bytes(), err
}

// refused explains a status in our own words: an error page may echo the key or the prompt.
func (c *client) refused(response *http.Response) error {
	var kind error
	advice := ""
	switch response.StatusCode {
	case http.StatusNotFound, http.StatusGone:
		kind = ErrNotFound
	case http.StatusConflict:
		kind, advice = ErrAmbiguous, "; name it as OWNER/SLUG"
	case http.StatusUnauthorized:
		advice = "; check the API key"
	case http.StatusForbidden:
		advice = "; the skill or this client is blocked"
	case http.StatusLocked:
		advice = "; its security scan is pending, try again later"
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 20); err == nil {
		advice = fmt.Sprintf("; try again in %d s", seconds)
	}
	failure := c.fail(kind, fmt.Sprintf("HTTP %d %s%s", response.StatusCode, http.StatusText(response.StatusCode), advice))
	failure.Status = response.StatusCode
	return failure
}

func (c *client) unreachable(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return c.fail(ctx.Err(), "it did not answer in time")
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // The URL holds the prompt.
	}
	// What the server sent comes in quotes, and may echo the request in any spelling.
	cause, _, _ := strings.Cut(err.Error(), `"`)
	return c.fail(ctx.Err(), "the request failed: "+plaintext.Clip(strings.TrimSpace(cause), maxQuoted))
}

func (c *client) nonsense() error {
	return c.fail(nil, "its reply is not the expected JSON; check the endpoint")
}

func (c *client) fail(kind error, message string) *Error {
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[key]")
	}
	return &Error{Source: c.source, kind: kind, message: strings.Map(func(char rune) rune {
		if !unicode.IsPrint(char) {
			return ' '
		}
		return char
	}, message)}
}

// segment returns "/" and id as one step of a path. An id with a part that a proxy
// could fold away after unescaping it has no safe spelling.
func (c *client) segment(id string) (string, error) {
	for part := range strings.SplitSeq(strings.ReplaceAll(id, `\`, "/"), "/") {
		if part == "" || part == "." || part == ".." {
			return "", c.fail(ErrNotFound, fmt.Sprintf("%.80q is no valid id", id))
		}
	}
	return "/" + url.PathEscape(id), nil
}
