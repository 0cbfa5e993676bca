// Package container runs the catalogue stub in a container that is built from
// nothing, so that no image is ever pulled.
package container

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"time"

	"github.com/google/uuid"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/log"
	"github.com/testcontainers/testcontainers-go/wait"

	"github.com/skillconform/skillconform/catalogstub"
)

// Label marks each container and image, with the run that made it as its value.
const Label = "org.skillconform.run"

const (
	loopback = "127.0.0.1"
	port     = "8080/tcp"
	// maxLife ends a container whose kit was killed outright. It then removes itself.
	maxLife        = 3 * time.Hour
	probeTimeout   = 10 * time.Second
	cleanupTimeout = time.Minute
)

// ErrNoEngine marks a machine on which no container engine answers.
var ErrNoEngine = errors.New("no container engine answers")

// Stub is a running container.
type Stub struct {
	URL string
	// Run is the value of Label on all that this stub made.
	Run    string
	engine *testcontainers.DockerClient
}

// Start builds an image around the static Linux catalogstub at binary, and runs it on 127.0.0.1.
func Start(ctx context.Context, binary string) (*Stub, error) {
	stub := &Stub{Run: uuid.NewString()}
	archive, err := buildContext(binary, stub.Run)
	if err != nil {
		return nil, err
	}
	if stub.engine, err = Engine(ctx); err != nil {
		return nil, err
	}
	running, err := testcontainers.Run(ctx, "",
		testcontainers.WithDockerfile(testcontainers.FromDockerfile{ContextArchive: archive, Repo: "skillconform-catalogstub", Tag: stub.Run}),
		testcontainers.WithCmd("-listen", ":8080", "-max-life", maxLife.String()),
		testcontainers.WithExposedPorts(port),
		testcontainers.WithHostConfigModifier(func(config *container.HostConfig) {
			config.AutoRemove, config.ReadonlyRootfs, config.CapDrop = true, true, []string{"ALL"}
			config.PortBindings = network.PortMap{network.MustParsePort(port): {{HostIP: netip.MustParseAddr(loopback)}}}
		}),
		testcontainers.WithWaitStrategy(wait.ForHTTP(catalogstub.HealthPath).WithPort(port)),
	)
	var mapped network.Port
	if err == nil {
		mapped, err = running.MappedPort(ctx, port)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting the catalogue's container: %w", err), stub.Close())
	}
	stub.URL = "http://" + loopback + ":" + mapped.Port()
	return stub, nil
}

// Engine connects to the container engine, or fails with ErrNoEngine.
func Engine(ctx context.Context) (engine *testcontainers.DockerClient, err error) {
	if err := errors.Join(
		os.Setenv("TESTCONTAINERS_RYUK_DISABLED", "true"),   // or it pulls its reaper's image
		os.Setenv("DOCKER_AUTH_CONFIG", "{}"),               // or it runs credential helpers
		os.Setenv("TESTCONTAINERS_HOST_OVERRIDE", loopback), // or, inside a container, it probes the bridge's gateway
	); err != nil {
		return nil, err
	}
	log.SetDefault(log.NewNoopLogger())
	defer func() {
		// testcontainers panics when it finds no socket.
		if cause := recover(); cause != nil {
			engine, err = nil, fmt.Errorf("%w: %v", ErrNoEngine, cause)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if err = pingNamedEngine(ctx); err == nil {
		engine, err = testcontainers.NewDockerClientWithOpts(ctx)
	}
	if err == nil {
		_, err = engine.Ping(ctx, client.PingOptions{})
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoEngine, err)
	}
	return engine, nil
}

// pingNamedEngine keeps testcontainers from moving on, in silence, to an engine that the user did not name.
func pingNamedEngine(ctx context.Context) error {
	if os.Getenv(client.EnvOverrideHost) == "" {
		return nil
	}
	named, err := client.New(client.FromEnv)
	if err != nil {
		return err
	}
	defer named.Close()
	_, err = named.Ping(ctx, client.PingOptions{})
	return err
}

// Close removes the container and the image. It goes by label, so it also clears a start that was cut short.
func (s *Stub) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), cleanupTimeout)
	defer cancel()
	defer s.engine.Close()
	ours := client.Filters{}.Add("label", Label+"="+s.Run)
	containers, err := s.engine.ContainerList(ctx, client.ContainerListOptions{All: true, Filters: ours})
	for _, found := range containers.Items {
		removed := s.engine.ContainerWait(ctx, found.ID, client.ContainerWaitOptions{Condition: container.WaitConditionRemoved})
		// The engine's own removal may come first and make this one fail. What counts is that the image can go.
		_, _ = s.engine.ContainerRemove(ctx, found.ID, client.ContainerRemoveOptions{Force: true})
		select {
		case <-removed.Result:
		case <-removed.Error: //nolint:errcheck // it is gone already, or the image's removal says that it is not
		}
	}
	images, listErr := s.engine.ImageList(ctx, client.ImageListOptions{Filters: ours})
	err = errors.Join(err, listErr)
	for _, image := range images.Items {
		_, removeErr := s.engine.ImageRemove(ctx, image.ID, client.ImageRemoveOptions{PruneChildren: true})
		err = errors.Join(err, removeErr)
	}
	return err
}
