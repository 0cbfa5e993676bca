package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

type completion struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Created int64    `json:"created"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	Usage   struct {
		PromptTokens     int `json:"prompt_tokens"`
		CompletionTokens int `json:"completion_tokens"`
		TotalTokens      int `json:"total_tokens"`
	} `json:"usage"`
}

type choice struct {
	Index        int      `json:"index"`
	Message      *Message `json:"message,omitempty"`
	Delta        *delta   `json:"delta,omitempty"`
	FinishReason *string  `json:"finish_reason"`
}

type delta struct {
	Role      string        `json:"role,omitempty"`
	Content   Content       `json:"content,omitempty"`
	ToolCalls []indexedCall `json:"tool_calls,omitempty"`
}

type indexedCall struct {
	Index int `json:"index"`
	ToolCall
}

// Exchange is a request and the model's answer.
type Exchange struct {
	Request Request
	Answer  Message
}

// maxExchanges ends an agent that calls its model in a loop.
const maxExchanges = 50

// Server offers a model to an agent for one turn, and records what reaches it.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	model  Model
	prompt string
	http   *http.Server

	mu        sync.Mutex
	exchanges []Exchange
	err       error
	// waiting counts the requests that the model has not answered yet.
	waiting atomic.Int32
}

// Serve listens on loopback until Close.
func Serve(model Model, prompt string) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String() + "/v1", model: model, prompt: prompt}
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // it ends only through Close
	return s, nil
}

// Close stops the server, and returns the exchanges and the model's own failures.
func (s *Server) Close() ([]Exchange, error) {
	unanswered := s.waiting.Load() > 0
	_ = s.http.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, isRemote := s.model.(Remote); isRemote && unanswered {
		return nil, fmt.Errorf("%w before the turn ended: if it is only slow, raise --timeout", ErrUnavailable)
	}
	return slices.Clone(s.exchanges), s.err
}

// ServeHTTP refuses with 400 and never with 500, which agents retry for minutes.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !strings.HasSuffix(r.URL.Path, completionsPath) {
		http.Error(w, "only POST /v1"+completionsPath+" is served", http.StatusNotFound)
		return
	}
	var request Request
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.waiting.Add(1)
	answer, err := s.model.Complete(r.Context(), s.prompt, request)
	err = s.record(Exchange{request, answer}, err)
	if s.waiting.Add(-1); err != nil {
		http.Error(w, "the turn is over", http.StatusBadRequest)
		return
	}
	writeCompletion(w, request, answer)
}

func (s *Server) record(exchange Exchange, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.err = err
		return err
	}
	if len(s.exchanges) == maxExchanges {
		return errors.New("too many requests in one turn")
	}
	s.exchanges = append(s.exchanges, exchange)
	return nil
}

func writeCompletion(w http.ResponseWriter, request Request, answer Message) {
	finish := "stop"
	if len(answer.ToolCalls) > 0 {
		finish = "tool_calls"
	}
	encode := func(object string, only choice) []byte {
		data, _ := json.Marshal(completion{ // strings and numbers always encode
			ID: "chatcmpl-1", Object: object, Created: time.Now().Unix(), Model: request.Model, Choices: []choice{only},
		})
		return data
	}
	if !request.Stream {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, "%s\n", encode("chat.completion", choice{Message: &answer, FinishReason: &finish}))
		return
	}
	whole := &delta{Role: answer.Role, Content: answer.Content}
	for i, call := range answer.ToolCalls {
		whole.ToolCalls = append(whole.ToolCalls, indexedCall{i, call})
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: %s\n\ndata: [DONE]\n\n",
		encode("chat.completion.chunk", choice{Delta: whole}),
		encode("chat.completion.chunk", choice{Delta: &delta{}, FinishReason: &finish}))
}
