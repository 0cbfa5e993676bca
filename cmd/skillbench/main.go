//go:build unix

// Skillbench measures skillsearch from outside: its speed beside a floor, and how well it retrieves.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/skillconform/skillconform/cmd/skillbench/internal/bench"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := bench.Command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}
