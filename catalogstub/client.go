package catalogstub

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// ErrSilent marks a control request that got no answer.
var ErrSilent = errors.New("the catalogue does not answer")

// controlTimeout is far above what a stub needs, even on a loaded machine.
const controlTimeout = 20 * time.Second

// controlClient keeps a connection for each scenario that runs at once.
var controlClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64, IdleConnTimeout: time.Minute}}

// Client controls one catalogue of the stub at BaseURL.
type Client struct {
	BaseURL string
	Catalog string
}

// Endpoint is what a host is given to reach a source of this catalogue.
func (c Client) Endpoint(source Source) string { return Endpoint(c.BaseURL, c.Catalog, source) }

// Publish offers a skill, in place of any with the same source and id.
func (c Client) Publish(ctx context.Context, skill Skill) error {
	return put(ctx, c, "/skills", skill)
}

// Withdraw stops offering a skill.
func (c Client) Withdraw(ctx context.Context, source Source, id string) error {
	_, err := c.call(ctx, http.MethodDelete, "/skills/"+string(source)+"/"+url.PathEscape(id), nil)
	return err
}

// SetFault replaces the catalogue's fault, and releases what the former one held.
func (c Client) SetFault(ctx context.Context, fault Fault) error {
	return put(ctx, c, "/fault", fault)
}

// AwaitFault returns once the current fault has hit a request. Only ctx limits the wait.
func (c Client) AwaitFault(ctx context.Context) error {
	_, err := c.send(ctx, http.MethodGet, "/fault/struck", nil)
	return err
}

// Requests returns what hosts have asked of this catalogue, oldest first.
func (c Client) Requests(ctx context.Context) ([]Request, error) {
	body, err := c.call(ctx, http.MethodGet, "/requests", nil)
	if err != nil {
		return nil, err
	}
	var requests []Request
	err = json.Unmarshal(body, &requests)
	return requests, err
}

// Delete forgets the catalogue.
func (c Client) Delete(ctx context.Context) error {
	_, err := c.call(ctx, http.MethodDelete, "", nil)
	return err
}

func put[T any](ctx context.Context, c Client, path string, value T) error {
	body, err := json.Marshal(value)
	if err == nil {
		_, err = c.call(ctx, http.MethodPut, path, body)
	}
	return err
}

func (c Client) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, controlTimeout)
	defer cancel()
	return c.send(ctx, method, path, body)
}

func (c Client) send(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.BaseURL+"/control/"+url.PathEscape(c.Catalog)+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := controlClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSilent, err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxControlBody))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSilent, err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the catalogue stub refused %s %s: %s", method, path, bytes.TrimSpace(answer))
	}
	return answer, nil
}
