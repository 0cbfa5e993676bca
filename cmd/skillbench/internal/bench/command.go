//go:build unix

// Package bench runs skillsearch as its users do, as whole processes in a
// scratch home, and prints what it measured as Markdown.
package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

type options struct {
	skillsearch, floor string
	sizes              []int
	library            string
	runs               int
	turnsOnly          bool
}

// Command is the command line of skillbench.
func Command() *cobra.Command {
	var o options
	root := &cobra.Command{
		Use: "skillbench", Short: "Time skillsearch beside the floor", Args: cobra.NoArgs, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.runs < 1 || len(o.sizes) == 0 || slices.Min(o.sizes) < 1 {
				return errors.New("--runs and each of --sizes must be 1 or more")
			}
			if err := errors.Join(locate(&o.skillsearch, "skillsearch"), locate(&o.floor, "skillfloor")); err != nil {
				return err
			}
			return measureSpeed(cmd.Context(), o, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentFlags().StringVar(&o.skillsearch, "skillsearch", "", "the `PROGRAM` to measure (default: skillsearch beside this program)")
	root.Flags().StringVar(&o.floor, "floor", "", "the floor `PROGRAM` (default: skillfloor beside this program)")
	root.Flags().IntSliceVar(&o.sizes, "sizes", []int{46, 1000, 10000}, "the numbers of skills")
	root.Flags().StringVar(&o.library, "library", "", "copy the SKILL.md files below `DIR`, over and over if need be, and generate none")
	root.Flags().IntVar(&o.runs, "runs", 41, "the samples of each figure; slow ones take fewer")
	root.Flags().BoolVar(&o.turnsOnly, "turns-only", false, "leave out the other commands")
	root.AddCommand(retrievalCommand(&o), peakCommand())
	return root
}

func retrievalCommand(o *options) *cobra.Command {
	var misses bool
	command := &cobra.Command{
		Use: "retrieval DATA_DIR", Short: "Score retrieval through skillsearch hook", Args: cobra.ExactArgs(1),
		Long: `Score retrieval through skillsearch hook.

DATA_DIR holds the skills, at any depth, and two files:
  queries.jsonl  a line for each prompt: {"query": "…", "relevant": ["path/below/DATA_DIR/SKILL.md"]}
  off-topic.txt  a line for each prompt that no skill fits`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := locate(&o.skillsearch, "skillsearch"); err != nil {
				return err
			}
			return scoreRetrieval(cmd.Context(), o.skillsearch, args[0], misses, cmd.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&misses, "misses", false, "list the prompts that went wrong")
	return command
}

// locate makes a program's path absolute. By default it lies beside this one.
func locate(path *string, name string) error {
	if *path == "" {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		*path = filepath.Join(filepath.Dir(self), name)
	}
	found, err := exec.LookPath(*path)
	if err != nil {
		return fmt.Errorf("%w; `make bench` builds %s", err, name)
	}
	*path, err = filepath.Abs(found)
	return err
}
