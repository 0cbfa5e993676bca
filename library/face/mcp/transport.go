package mcp

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skillconform/skillconform/library/face"
)

// lastAnswerWait is longer than a turn can take.
const lastAnswerWait = 10 * time.Second

// stdio is a transport that answers what was asked before its input ended, as when a script pipes requests in.
// The SDK alone drops those answers.
type stdio struct{ face.Program }

func (s stdio) Connect(ctx context.Context) (sdk.Connection, error) {
	out := &output{to: s.Stdout}
	in := &sieve{input: bufio.NewReader(s.Stdin), refuse: func(refusal *jsonrpc.Error) {
		s.Warn(refusal.Message)
		// The SDK cannot write the null id that JSON-RPC asks for here.
		fmt.Fprintf(out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", refusal.Code, refusal.Message)
	}}
	inner, err := (&sdk.IOTransport{Reader: io.NopCloser(in), Writer: out, MaxLineLength: -1}).Connect(ctx)
	return &draining{Connection: inner, open: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1)}, err
}

// output takes one message at a time, and leaves closing stdout to whoever opened it.
type output struct {
	mu sync.Mutex
	to io.Writer
}

func (o *output) Write(message []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.to.Write(message)
}

func (*output) Close() error { return nil }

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
