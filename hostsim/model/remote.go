package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// ErrUnavailable marks a model that gave no usable answer, which is never the host's fault.
var ErrUnavailable = errors.New("the model gave no answer")

const (
	completionsPath = "/chat/completions"
	maxBody         = 16 << 20
	// remoteTimeout allows for a local model that loads on its first request.
	remoteTimeout = 3 * time.Minute
)

// Remote is a model behind an OpenAI-compatible URL, such as http://127.0.0.1:8000/v1.
type Remote struct {
	URL, Name, APIKey string
}

// remoteClient follows no redirect, so that the key goes nowhere else.
var remoteClient = &http.Client{
	Timeout:       remoteTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Complete implements Model.
func (m Remote) Complete(ctx context.Context, _ string, request Request) (Message, error) {
	request.Model, request.Stream = m.Name, false
	answer, err := m.post(ctx, request)
	if err != nil {
		return Message{}, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	var parsed completion
	if json.Unmarshal(answer, &parsed) != nil || len(parsed.Choices) == 0 || parsed.Choices[0].Message == nil {
		return Message{}, fmt.Errorf("%w: its reply is no chat completion: %.200q", ErrUnavailable, answer)
	}
	return *parsed.Choices[0].Message, nil
}

func (m Remote) post(ctx context.Context, request Request) ([]byte, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, m.completionsURL(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	if m.APIKey != "" {
		post.Header.Set("Authorization", "Bearer "+m.APIKey)
	}
	response, err := remoteClient.Do(post)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("HTTP %d: %.200q", response.StatusCode, answer)
	}
	return answer, err
}

// completionsURL takes a bare server, a base URL or the whole route.
func (m Remote) completionsURL() string {
	base := strings.TrimSuffix(strings.TrimRight(m.URL, "/"), completionsPath)
	if strings.Count(base, "/") == len("//") {
		base += "/v1"
	}
	return base + completionsPath
}
