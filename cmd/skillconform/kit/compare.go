package kit

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/compare"
	"github.com/skillconform/skillconform/reports/terminal"
)

func (a *app) compare() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "compare A B", Short: "Show what got worse, better, new and gone from report A to report B", Args: cobra.ExactArgs(2),
		Long: "Show what got worse, better, new and gone from report A to report B. Each is a report.json or its folder. Exit 1 on a regression.",
		RunE: func(_ *cobra.Command, args []string) error {
			before, beforeErr := reports.Read(args[0])
			after, afterErr := reports.Read(args[1])
			err := errors.Join(beforeErr, afterErr)
			if err != nil {
				return err
			}
			diff := compare.Reports(before, after)
			if asJSON {
				err = render.JSON(a.stdout, diff, "  ")
			} else {
				err = terminal.Comparison(terminal.Detect(a.stdout, os.Getenv), diff)
			}
			if err != nil {
				return err
			}
			return exitStatus(diff.ExitCode())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
