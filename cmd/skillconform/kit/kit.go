// Package kit is the command line of skillconform. It is the one place that
// joins the judge, which never sees the library, to the simulated hosts, which run on it.
package kit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/cmd/internal/buildversion"
	"github.com/skillconform/skillconform/reports"
)

// app is one run of the command line.
type app struct {
	// name is the program as the user typed it, and executable is where it is.
	name, executable string
	version          string
	stdout, stderr   io.Writer
}

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs a whole command line, the program's name first, and returns the exit status. An empty version is read from the build.
func Main(version string, args []string, stdout, stderr io.Writer) int {
	if status, simulated := Simulate(args); simulated {
		return status
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A closed stdout must not end the kit before it has ended its hosts. Ignoring the signal would pass on to them.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	executable, err := os.Executable()
	if err != nil {
		fmt.Fprintln(stderr, "skillconform:", err)
		return reports.ExitUnusable
	}
	a := &app{name: args[0], executable: executable, version: buildversion.Or(version), stdout: stdout, stderr: stderr}
	return a.execute(ctx, args[1:])
}

func (a *app) execute(ctx context.Context, args []string) int {
	root := a.root()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	} else if err != nil {
		fmt.Fprintln(a.stderr, "skillconform:", err)
		return reports.ExitUnusable
	}
	return 0
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use: "skillconform", Short: "Test hosts of the shared skills library", Version: a.version,
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(a.run(), a.list(), a.selftest(), a.init(), a.doctor(), a.compare(), a.catalog())
	return root
}
