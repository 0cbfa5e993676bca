// Command skillconform tests hosts of the shared skills library.
package main

import (
	"os"

	"github.com/skillconform/skillconform/cmd/skillconform/kit"
)

// version is set by the linker.
var version string

func main() {
	os.Exit(kit.Main(version, os.Args, os.Stdout, os.Stderr))
}
