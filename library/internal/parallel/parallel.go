// Package parallel runs goroutines whose panic reaches the caller. A panic that stays in its goroutine ends
// the process with status 2, which from a hook blocks the user's prompt.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Group is a sync.WaitGroup whose Wait panics if one of its goroutines did.
type Group struct {
	running sync.WaitGroup
	rethrow atomic.Pointer[func()]
}

// Go runs work in a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.rethrow.CompareAndSwap(nil, new(func() { panic(cause) }))
			}
		}()
		work()
	})
}

// Wait returns when all the work has ended.
func (g *Group) Wait() {
	g.running.Wait()
	if rethrow := g.rethrow.Load(); rethrow != nil {
		(*rethrow)()
	}
}
