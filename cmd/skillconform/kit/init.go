package kit

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/starter"
)

func (a *app) init() *cobra.Command {
	var options starter.Options
	command := &cobra.Command{
		Use: "init [FILE]", Short: "Write a commented host file, by default host.yaml", Args: cobra.MaximumNArgs(1),
		Example: "  skillconform init --hook 'node hook.mjs'\n  skillconform init --adapter python",
		RunE: func(_ *cobra.Command, args []string) error {
			path := append(args, "host.yaml")[0]
			written, err := starter.Write(path, options)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Wrote %s.\nPut in what your host needs, then: %s\n",
				strings.Join(written, ", "), shellquote.Join(a.name, "doctor", "--host", path))
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Adapter, "adapter", "", "also write a lines adapter in this `LANGUAGE`: python or node")
	flags.StringVar(&options.Hook, "hook", "", "the `CMD` of the host's hook, as run from the file's folder")
	flags.StringVar(&options.MCP, "mcp", "", "the `CMD` of the host's MCP server, as run from the file's folder")
	return command
}
