// Command catalogstub serves the catalogue stub and its control API.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/skillconform/skillconform/catalogstub"
)

func main() {
	address := flag.String("listen", catalogstub.Loopback, "the `address` to listen on")
	life := flag.Duration("max-life", 0, "stop after this long, so that an abandoned container ends (0: never)")
	flag.Parse()

	server, err := catalogstub.Listen(*address, catalogstub.NewHandler())
	if err != nil {
		fmt.Fprintln(os.Stderr, "catalogstub:", err)
		os.Exit(1)
	}
	defer server.Close()
	fmt.Println(server.URL)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if *life > 0 {
		ctx, stop = context.WithTimeout(ctx, *life)
		defer stop()
	}
	<-ctx.Done()
}
