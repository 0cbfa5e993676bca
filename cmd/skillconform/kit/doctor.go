package kit

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/catalog"
	"github.com/skillconform/skillconform/steps/doctor"
	"github.com/skillconform/skillconform/steps/sandbox"
)

const (
	// doctorTimeout spares a person the full default when a hook or a server hangs.
	doctorTimeout = 10 * time.Second
	shownStderr   = 2 << 10
)

func (a *app) doctor() *cobra.Command {
	var f hostFlags
	command := &cobra.Command{
		Use: "doctor", Short: "Take one turn with a host, and explain what keeps it from being tested", Args: noArguments,
		Example: "  skillconform doctor --hook 'node hook.mjs'",
		RunE: func(command *cobra.Command, _ []string) error {
			hosts, err := a.hosts(f)
			if err == nil && hosts == nil {
				err = errors.New("name a host with --hook, --mcp, --host or --sim")
			}
			if err != nil {
				return err
			}
			return a.examineAll(command.Context(), hosts, f.timeout)
		},
	}
	f.register(command)
	return command
}

func (a *app) examineAll(ctx context.Context, hosts []*hostfile.Host, timeout time.Duration) error {
	stub, err := catalog.Open(ctx, catalog.Embedded, a.executable)
	if err != nil {
		return err
	}
	defer stub.Close()
	healthy := true
	for _, host := range hosts {
		for _, mode := range driver.Modes {
			wiring, has := host.Modes[mode]
			if !has {
				continue
			}
			examined := *host
			if timeout > 0 {
				examined.Timeout = timeout
			} else if host.Timeout == hostfile.DefaultTimeout && wiring.Driver != driver.Agent {
				examined.Timeout = doctorTimeout
			}
			fmt.Fprintf(a.stdout, "%s, %s (%s)\n", render.Line(host.Name), mode, wiring.Driver)
			if err := stub.Use(ctx, true, false, func(catalogs sandbox.Catalogs, _ string) error {
				sound, err := a.examine(ctx, catalogs, &examined, mode)
				healthy = healthy && sound
				return err
			}); err != nil {
				return err
			}
		}
	}
	if !healthy {
		return exitStatus(reports.ExitFailed)
	}
	fmt.Fprintln(a.stdout, "The kit can drive it. Only skillconform run certifies.")
	return nil
}

func (a *app) examine(ctx context.Context, catalogs sandbox.Catalogs, host *hostfile.Host, mode driver.Mode) (healthy bool, err error) {
	dir, err := sandbox.NewBase()
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, sandbox.Remove(dir)) }()
	box, err := sandbox.New(dir, catalogs)
	if err != nil {
		return false, err
	}
	defer box.Close(ctx)
	result, err := doctor.Examine(ctx, box, host, mode)
	if err != nil {
		return false, err
	}
	var text strings.Builder
	for _, finding := range result.Findings {
		if finding.Remedy == "" {
			fmt.Fprintf(&text, "  ok       %s\n", finding.Fact)
		} else {
			fmt.Fprintf(&text, "  PROBLEM  %s\n           %s\n", finding.Fact, finding.Remedy)
		}
	}
	if stderr := strings.TrimSpace(result.Stderr); stderr != "" && !result.Healthy() {
		fmt.Fprintf(&text, "  Its stderr:\n    %s\n", strings.ReplaceAll(sandbox.Clip(stderr, shownStderr), "\n", "\n    "))
	}
	_, err = fmt.Fprintln(a.stdout, render.Block(sandbox.NewRedactor(box).Apply(text.String())))
	return result.Healthy(), err
}
