package mcp

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastAnswerWait is longer than a turn can take.
const lastAnswerWait = 10 * time.Second

// stdio is a transport that answers what was asked before its input ended, as when a script pipes requests in.
// The SDK alone drops those answers.
type stdio struct {
	in  io.Reader
	out io.Writer
}

func (s stdio) Connect(ctx context.Context) (sdk.Connection, error) {
	inner, err := (&sdk.IOTransport{Reader: io.NopCloser(s.in), Writer: keepOpen{s.out}}).Connect(ctx)
	return &draining{Connection: inner, open: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1)}, err
}

// keepOpen leaves closing stdout to whoever opened it.
type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }

type draining struct {
	sdk.Connection
	answered chan struct{}

	mu   sync.Mutex
	open map[jsonrpc.ID]bool
}

func (d *draining) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := d.Connection.Read(ctx)
	if err != nil {
		d.drain(ctx)
	} else if req, ok := message.(*jsonrpc.Request); ok && req.IsCall() && !strings.HasPrefix(req.Method, "subscriptions/") {
		// A subscription is answered only when the connection ends.
		d.mu.Lock()
		d.open[req.ID] = true
		d.mu.Unlock()
	}
	return message, err
}

func (d *draining) Write(ctx context.Context, message jsonrpc.Message) error {
	err := d.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		d.mu.Lock()
		delete(d.open, response.ID)
		d.mu.Unlock()
		select {
		case d.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (d *draining) drain(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastAnswerWait)
	defer cancel()
	for ctx.Err() == nil && d.waiting() {
		select {
		case <-d.answered:
		case <-ctx.Done():
		}
	}
}

func (d *draining) waiting() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.open) > 0
}
