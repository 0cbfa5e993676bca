// Command skilldist does the steps of the Makefile that would otherwise need tools other than Go. It runs at the top of the checkout.
package main

import (
	"errors"
	"fmt"
	"os"
)

const usage = `want one of
  pack STAGE DIR         pack each folder of STAGE with the manual, into DIR
  reference REPORT FILE  write the reference results of a run to FILE
  verdicts REPORT        fail unless all four verdicts occur`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "skilldist:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 3 && args[0] == "pack":
		return pack(os.DirFS("."), args[1], args[2])
	case len(args) == 3 && args[0] == "reference":
		return writeReference(args[1], args[2])
	case len(args) == 2 && args[0] == "verdicts":
		return checkVerdicts(args[1])
	}
	return errors.New(usage)
}
