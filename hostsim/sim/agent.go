package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

const (
	agentCommand = "agent"
	// maxRounds ends a model that keeps calling the tool.
	maxRounds = 4
)

// runAgent is a whole headless agent, for one turn. The arguments are the model's URL, the session and the prompt.
func runAgent(ctx context.Context, program face.Program, args []string) error {
	if len(args) != 3 {
		return errors.New("usage: agent MODEL_URL SESSION PROMPT")
	}
	llm, session, prompt := model.Remote{URL: args[0], Name: "simulated"}, args[1], args[2]
	host, err := program.Start()
	if err != nil {
		return err
	}
	host.Register(ctx)
	retrieve := func(request engine.TurnRequest) (text, reply string) {
		turn, err := host.Take(ctx, request)
		if err != nil {
			host.Warn(err.Error())
		}
		text, sent := render.Turn(turn, render.NoLimit)
		host.Sent(session, sent)
		return text, turn.Reply
	}

	chat := model.Request{Messages: []model.Message{{Role: "system", Content: "You are a coding agent."}}}
	if host.Mode() != settings.ModeAuto {
		chat.Tools = []model.Tool{model.SearchOffer("skills__" + model.SearchTool)}
	}
	if host.Mode() != settings.ModeOnDemand {
		injected, reply := retrieve(engine.TurnRequest{Prompt: prompt, Session: session})
		if reply != "" {
			_, err := fmt.Fprintln(host.Stdout, reply)
			return err
		}
		chat.Messages = append(chat.Messages, model.Message{Role: "system", Content: model.Content(injected)})
	}
	chat.Messages = append(chat.Messages, model.Message{Role: "user", Content: model.Content(prompt)})

	for range maxRounds {
		answer, err := llm.Complete(ctx, prompt, chat)
		if err != nil {
			return err
		}
		if len(answer.ToolCalls) == 0 {
			_, err := fmt.Fprintln(host.Stdout, answer.Content)
			return err
		}
		chat.Messages = append(chat.Messages, answer)
		for _, call := range answer.ToolCalls {
			result := "There is no such tool."
			if query, ok := call.Query(); ok {
				result, _ = retrieve(engine.TurnRequest{Prompt: query, FromModel: true, Session: session})
			}
			chat.Messages = append(chat.Messages, model.Message{Role: "tool", ToolCallID: call.ID, Content: model.Content(result)})
		}
	}
	return nil
}
