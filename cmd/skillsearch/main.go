// Skillsearch finds, shares and manages the skills of AI agents.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/skillconform/skillconform/cmd/internal/buildversion"
	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/cli"
	"github.com/skillconform/skillconform/library/settings"
)

// version is set by the linker in a release.
var version string

func main() {
	// What the runtime does not let a program recover from ends it with status 2, and from a hook that blocks
	// the user's prompt. Ending by a signal does not.
	if slices.Contains(os.Args[1:], "hook") {
		debug.SetTraceback("crash")
		// Otherwise a warning to an agent that has closed stderr would end the hook before it answers.
		signal.Ignore(syscall.SIGPIPE)
	}
	// A working directory that was deleted only means that there is no project.
	dir, _ := os.Getwd()
	os.Exit(cli.Run(context.Background(), face.Program{
		Name: "skillsearch", Version: buildversion.Or(version),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Sources: settings.Sources{Env: os.Environ(), Dir: dir},
		Open:    library.Opener,
	}, os.Args[1:]))
}
