package disk

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/gofrs/flock"
)

// Waiters back off at random, or a crowd of them would starve the holder of CPU.
const (
	firstPause   = 4 * time.Millisecond
	longestPause = 128 * time.Millisecond
)

// ErrBusy reports a lock that was not released in time.
var ErrBusy = errors.New("another process holds the lock")

// Lock takes the lock file at path, which the system releases if the process
// dies. It tries once, and then for as long as both ctx and wait allow.
func Lock(ctx context.Context, path string, wait time.Duration) (unlock func(), err error) {
	lock := flock.New(path) // A value of its own excludes other goroutines too.
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		switch held, err := lock.TryLock(); {
		case err != nil:
			return nil, err
		case held:
			return func() { _ = lock.Unlock() }, nil
		case ctx.Err() != nil:
			return nil, fmt.Errorf("%w %s; try again when it has finished", ErrBusy, path)
		}
		select {
		case <-ctx.Done():
		case <-time.After(rand.N(pause)):
		}
	}
}
