package driver

import (
	"bytes"
	"errors"
	"os"
	"sync"
	"syscall"
)

// MaxOutput is the most that is kept of a stream. The largest reply to any fixture is a few kilobytes.
const MaxOutput = 4 << 20

// output collects a stream of a host. A reader can catch up with it at any
// moment, without waiting for an end that a grandchild may hold off.
type output struct {
	pipe *os.File
	raw  syscall.RawConn
	// grew signals new data.
	grew chan struct{}

	mu       sync.Mutex
	data     []byte
	overflow bool
	total    int
	chunk    [4096]byte
}

// newOutput also returns the end that the host writes to.
func newOutput() (*output, *os.File, error) {
	pipe, hostEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	o := &output{pipe: pipe, grew: make(chan struct{}, 1)}
	if o.raw, err = pipe.SyscallConn(); err != nil {
		return nil, nil, errors.Join(err, pipe.Close(), hostEnd.Close())
	}
	go func() {
		for ended := false; !ended; {
			err := o.raw.Read(func(fd uintptr) (more bool) {
				more, ended = o.drain(fd)
				return more || ended
			})
			ended = ended || err != nil
		}
	}()
	return o, hostEnd, nil
}

// drain reads what the pipe holds, and at most 1 MiB, the most that one can be made to hold.
func (o *output) drain(fd uintptr) (more, ended bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for range (1 << 20) / len(o.chunk) {
		n, err := syscall.Read(int(fd), o.chunk[:])
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if n <= 0 {
			return false, !errors.Is(err, syscall.EAGAIN)
		}
		o.total += n
		kept := min(n, MaxOutput-len(o.data))
		o.data, o.overflow = append(o.data, o.chunk[:kept]...), o.overflow || kept < n
		select {
		case o.grew <- struct{}{}:
		default:
		}
	}
	return true, false
}

// catchUp returns with the lock held.
func (o *output) catchUp() {
	_ = o.raw.Control(func(fd uintptr) { o.drain(fd) }) // a closed pipe has nothing more
	o.mu.Lock()
}

// text returns all that was written so far and not taken as a line.
func (o *output) text() string {
	o.catchUp()
	defer o.mu.Unlock()
	return string(o.data)
}

// line takes the next whole line.
func (o *output) line() (line []byte, ok bool) {
	o.catchUp()
	defer o.mu.Unlock()
	line, rest, ok := bytes.Cut(o.data, []byte("\n"))
	if ok {
		o.data = rest
	}
	return line, ok
}

// written counts every byte so far, kept or not.
func (o *output) written() int {
	o.catchUp()
	defer o.mu.Unlock()
	return o.total
}

func (o *output) overflowed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.overflow
}
