package kit

import (
	"context"
	"fmt"
	"log"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/steps/catalog"
)

func (a *app) catalog() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use: "catalog [DIR]", Short: "Serve the catalogue stub alone, with the skills in a folder", Args: cobra.MaximumNArgs(1),
		Long: "Serve the catalogue stub until Ctrl-C, with the skills below DIR on its hub.\n" +
			"The variables for a host go to stdout, and each request to stderr.",
		RunE: func(command *cobra.Command, dirs []string) error {
			return a.serveCatalog(command.Context(), address, dirs)
		},
	}
	command.Flags().StringVar(&address, "listen", catalogstub.Loopback, "the `ADDRESS` to listen on")
	return command
}

func (a *app) serveCatalog(ctx context.Context, address string, dirs []string) error {
	logger := log.New(a.stderr, "", 0)
	var skills []catalogstub.Skill
	for _, dir := range dirs {
		var err error
		if skills, err = catalog.FromFolder(dir); err != nil {
			return err
		}
	}
	handler := catalogstub.NewHandler()
	handler.OnRequest = func(r catalogstub.Request) { logger.Println(render.Line(string(r.Source) + " " + r.Target)) }
	server, err := catalogstub.Listen(address, handler)
	if err != nil {
		return err
	}
	defer server.Close()
	client := catalogstub.Client{BaseURL: server.URL, Catalog: "default"}
	for _, skill := range skills {
		if err := client.Publish(ctx, skill); err != nil {
			return err
		}
	}
	logger.Printf("Offering %d skills. The stub, for skillconform run --catalog, is at %s", len(skills), server.URL)
	fmt.Fprintf(a.stdout, "export %s=%s\nexport %s=%s\nexport %s=%s\n",
		hostfile.VarHub, shellquote.Join(client.Endpoint(catalogstub.Hub)),
		hostfile.VarClawHub, shellquote.Join(client.Endpoint(catalogstub.ClawHub)),
		hostfile.VarSkillHubCN, shellquote.Join(client.Endpoint(catalogstub.SkillHubCN)))
	<-ctx.Done()
	return nil
}
