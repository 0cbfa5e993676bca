package parallel_test

import (
	"testing"

	"github.com/skillconform/skillconform/library/internal/parallel"
)

func TestAPanicReachesWaitAfterTheOthersEnd(t *testing.T) {
	var group parallel.Group
	finished := false
	group.Go(func() { panic("boom") })
	group.Go(func() { finished = true })
	defer func() {
		if cause := recover(); cause != "boom" || !finished {
			t.Errorf("recovered %v, finished %t", cause, finished)
		}
	}()
	group.Wait()
}
