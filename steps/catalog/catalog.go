// Package catalog provides the catalogue of a run: embedded, in a container, or at a URL.
package catalog

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/catalogstub/container"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// The kinds of catalogue, as a report names them.
const (
	Embedded  = "embedded"
	Container = "container"
	External  = "external"
)

// Catalog is open until Close.
type Catalog struct {
	Kind string
	// stubURL is the stub that hosts are pointed at. It is the embedded one
	// where the chosen one is unavailable, for the scenarios that need none.
	stubURL string
	// unavailable blocks every scenario that needs a catalogue.
	unavailable *outcome.Error
	live        *liveHub
	closers     []func() error
}

// Open never falls back: a catalogue that cannot be had blocks what needs it. The kit's executable tells where the container's stub is.
func Open(ctx context.Context, choice, executable string) (*Catalog, error) {
	embedded, err := catalogstub.Listen(catalogstub.Loopback, catalogstub.NewHandler())
	if err != nil {
		return nil, err
	}
	c := &Catalog{Kind: choice, stubURL: embedded.URL, closers: []func() error{embedded.Close}}
	switch choice {
	case Embedded:
	case Container:
		c.startContainer(ctx, container.BinaryBeside(executable))
	default:
		c.Kind = External
		c.connect(ctx, strings.TrimRight(choice, "/"))
	}
	return c, nil
}

func (c *Catalog) startContainer(ctx context.Context, binary string) {
	stub, err := container.Start(ctx, binary)
	switch {
	case errors.Is(err, container.ErrNoBinary):
		c.unavailable = outcome.Blocked("put a static Linux catalogstub at "+binary+", as make build does", "%v", err)
	case err != nil:
		c.unavailable = outcome.Blocked("start Docker, or use --catalog embedded", "%v", err)
	default:
		c.stubURL, c.closers = stub.URL, append(c.closers, stub.Close)
	}
}

func (c *Catalog) connect(ctx context.Context, address string) {
	if greeting, err := get(ctx, address+catalogstub.HealthPath, ""); err == nil && string(greeting) == catalogstub.Greeting {
		c.stubURL = address
		return
	}
	c.live = &liveHub{url: address, key: os.Getenv(hostfile.VarHubKey)}
	c.unavailable = c.live.choose(ctx)
}

// Close stops all that Open started.
func (c *Catalog) Close() error {
	var err error
	for _, closer := range c.closers {
		err = errors.Join(err, closer())
	}
	return err
}

// Use runs a case with the catalogue that it needs, or returns why it is blocked. The prompt is set on a live hub.
func (c *Catalog) Use(ctx context.Context, needed, runsLive bool, run func(catalogs sandbox.Catalogs, prompt string) error) error {
	catalogs := sandbox.Catalogs{StubURL: c.stubURL}
	switch {
	case needed && c.unavailable != nil:
		return c.unavailable
	case !needed || c.live == nil:
		return run(catalogs, "")
	case !runsLive:
		return outcome.Blocked("use --catalog embedded, container, or the URL of a catalogstub", "the kit cannot control what a live hub offers")
	}
	catalogs.LiveHub, catalogs.LiveKey = c.live.url, c.live.key
	return c.live.use(ctx, func() error { return run(catalogs, c.live.prompt) })
}
