// Package doctor takes one turn with a host, and explains in words why the kit could not test it.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// Finding is one thing that the turn showed. With a remedy, it is a problem.
type Finding struct{ Fact, Remedy string }

// Examination is the outcome of the one turn.
type Examination struct {
	Findings []Finding
	Stderr   string
}

// Healthy tells whether no finding is a problem.
func (e Examination) Healthy() bool {
	for _, finding := range e.Findings {
		if finding.Remedy != "" {
			return false
		}
	}
	return true
}

// patient is a host with one matching skill in each place that it might look in.
type patient struct {
	*sandbox.Actor
	box                      *sandbox.Sandbox
	defaultRoot              string
	own, shared, inOtherRoot *fixture.Skill
}

// Examine takes the turn in the given sandbox.
func Examine(ctx context.Context, box *sandbox.Sandbox, host *hostfile.Host, mode driver.Mode) (Examination, error) {
	p, err := admit(box, host, mode)
	if err != nil {
		return Examination{}, err
	}
	var findings []Finding
	reply, err := p.Turn(ctx, p.own.Prompt)
	if failure, ok := errors.AsType[*driver.HostError](err); ok {
		findings = []Finding{p.explain(failure)}
	} else if verdict, ok := errors.AsType[*outcome.Error](err); ok {
		findings = []Finding{{verdict.Reason, verdict.Unblock}}
	} else if err != nil {
		return Examination{}, err
	} else if findings, err = p.review(ctx, reply); err != nil {
		return Examination{}, err
	}
	return Examination{findings, p.Stderr()}, nil
}

func admit(box *sandbox.Sandbox, host *hostfile.Host, mode driver.Mode) (*patient, error) {
	actor, err := box.Add("host", host, mode)
	own, fixtureErr := fixture.New("invoice-audit")
	if err := errors.Join(err, fixtureErr); err != nil {
		return nil, err
	}
	p := &patient{
		Actor: actor, box: box, defaultRoot: filepath.Join(box.Home, ".evermind-skillsearch"),
		own: own, shared: fixture.About("bookkeeping", own.Description), inOtherRoot: fixture.About("accountancy", own.Description),
	}
	// One slot stays free, so that a host has cause to ask a catalogue.
	p.TopK = 4
	places := map[*fixture.Skill]string{p.own: p.OwnDir, p.shared: box.Skills(), p.inOtherRoot: filepath.Join(p.defaultRoot, "skills")}
	for _, skill := range fixture.Bystanders("a") {
		places[skill] = p.OwnDir
	}
	for skill, dir := range places {
		err = errors.Join(err, sandbox.WriteFile(skill.PathIn(dir), []byte(skill.Text())))
	}
	return p, err
}

func (p *patient) review(ctx context.Context, reply driver.Reply) ([]Finding, error) {
	requests, err := p.Catalog.Requests(ctx)
	findings := []Finding{{Fact: "it completes a turn"}, p.serving(reply), p.root(p.Served(reply))}
	if len(requests) == 0 {
		findings = append(findings, Finding{
			"it never asked the catalogue stub, and so may be asking a public catalogue",
			"Take the endpoints from SKILLSEARCH_HUB_ENDPOINT, SKILLSEARCH_CLAWHUB_ENDPOINT and SKILLSEARCH_SKILLHUB_CN_ENDPOINT, " +
				"or pass them on through files in a host file.",
		})
	} else {
		findings = append(findings, Finding{Fact: "it asks the catalogue stub"})
	}
	if !p.Restart() {
		findings = append(findings, Finding{"it never exits when its input ends, so it has to be killed", "Exit at the end of stdin: that is how agents stop a server."})
	}
	return findings, err
}

func (p *patient) serving(reply driver.Reply) Finding {
	switch served := p.Served(reply); {
	case p.own.Traces(served) > 0:
		return Finding{Fact: "it serves a skill from its own directory"}
	case reply.Blocked && p.Driver() == driver.Agent:
		return Finding{"it never called the model", "Give the agent ${MODEL_URL} as its OpenAI base URL, and ${PROMPT} as its task."}
	case reply.Blocked:
		return Finding{"it blocks an ordinary prompt", `Print "decision": "block" only to keep a prompt from the model.`}
	case p.Mode == driver.OnDemand && !reply.ToolOffered:
		return Finding{"it offers no tool whose name ends in skill_search", "Offer skill_search when SKILLSEARCH_MODE is on_demand."}
	case p.shared.Traces(served)+p.inOtherRoot.Traces(served) > 0:
		return Finding{"it does not serve from its own directory", "Read the directories in SKILLSEARCH_SKILLS_DIRS, or pass ${SKILLS_DIR} on through a host file."}
	case strings.TrimSpace(served) == "":
		return Finding{
			"it is silent: it gave nothing for a prompt that matches a skill in its own directory",
			"Check that it reads SKILLSEARCH_SKILLS_DIRS and SKILLSEARCH_MODE, and that the text goes in hookSpecificOutput.additionalContext or in the tool's result.",
		}
	default:
		return Finding{
			fmt.Sprintf("it gave %.200q, which lacks the body of a matching skill in its own directory", served),
			"Read the directories in SKILLSEARCH_SKILLS_DIRS, and serve each skill's whole body.",
		}
	}
}

func (p *patient) root(served string) Finding {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	const remedy = "Use the root that SKILLSEARCH_HOME names, and ~/.evermind-skillsearch only when that is unset or blank."
	switch registered, reads := exists(p.box.Registry()), p.shared.Traces(served) > 0; {
	case p.inOtherRoot.Traces(served) > 0 || exists(filepath.Join(p.defaultRoot, contract.RegistryFile)):
		return Finding{"it ignores SKILLSEARCH_HOME, and used ~/.evermind-skillsearch", remedy}
	case !registered && !reads:
		return Finding{"it neither read nor wrote the root, so it may be ignoring SKILLSEARCH_HOME", remedy}
	case !registered:
		return Finding{"it wrote no registry.json", "Register the host's own directory by the end of its first retrieval."}
	case !reads:
		return Finding{"it did not serve a matching skill from skills/ in the root", "Scan skills/ under SKILLSEARCH_HOME on every turn."}
	}
	return Finding{Fact: "it uses the root in SKILLSEARCH_HOME"}
}
