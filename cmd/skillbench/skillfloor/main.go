//go:build unix

// Skillfloor does the least that any always-fresh turn must do: it lists a
// library and stats each SKILL.md, on all processors. It prints how many it found.
package main

import (
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// batch is as many stats as take longer than waking a thread.
const batch = 128

func main() {
	if len(os.Args) != 2 {
		fail("usage: skillfloor LIBRARY")
	}
	library, err := os.Open(os.Args[1])
	if err != nil {
		fail(err.Error())
	}
	names, err := library.Readdirnames(0)
	if err != nil {
		fail(err.Error())
	}
	var next, found atomic.Int64
	fd := int(library.Fd())
	work := func() {
		var stat unix.Stat_t
		for start := int(next.Add(batch)) - batch; start < len(names); start = int(next.Add(batch)) - batch {
			count := int64(0)
			for _, name := range names[start:min(start+batch, len(names))] {
				if unix.Fstatat(fd, name+"/SKILL.md", &stat, 0) == nil {
					count++
				}
			}
			found.Add(count)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < runtime.GOMAXPROCS(0) && worker*batch < len(names); worker++ {
		others.Go(work)
	}
	work()
	others.Wait()
	runtime.KeepAlive(library)
	_, _ = os.Stdout.WriteString(strconv.FormatInt(found.Load(), 10) + "\n")
}

func fail(message string) {
	_, _ = os.Stderr.WriteString(message + "\n")
	os.Exit(2)
}
