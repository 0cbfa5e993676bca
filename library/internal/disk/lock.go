package disk

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// lockPoll is about the time that one synced write holds a lock.
const lockPoll = 5 * time.Millisecond

// ErrBusy reports a lock that was not released in time.
var ErrBusy = errors.New("another process holds the lock")

// Lock takes the lock file at path, which the system releases if the process
// dies. It tries once, and then for as long as both ctx and wait allow.
func Lock(ctx context.Context, path string, wait time.Duration) (unlock func(), err error) {
	lock := flock.New(path) // A value of its own excludes other goroutines too.
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	held, err := lock.TryLock()
	if !held && err == nil {
		if held, err = lock.TryLockContext(ctx, lockPoll); !held && ctx.Err() != nil {
			err = fmt.Errorf("%w %s; try again when it has finished", ErrBusy, path)
		}
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
