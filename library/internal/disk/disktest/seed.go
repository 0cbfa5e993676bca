package disktest

import (
	"flag"
	"strconv"
	"testing"
)

// SeedProperties makes rapid's checks repeatable and short, except where the command
// line says otherwise, as in -rapid.seed=0 -rapid.checks=5000.
func SeedProperties(t *testing.T, checks int) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		Must(t, flag.Set(name, value))
	}
}
