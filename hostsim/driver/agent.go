package driver

import (
	"context"
	"strings"

	"github.com/skillconform/skillconform/hostsim/model"
)

// agentDriver runs a whole agent for each turn, and sees what reaches the model.
type agentDriver struct{ Config }

func (d agentDriver) Turn(ctx context.Context, turn Turn) (Reply, error) {
	if d.Model == nil {
		d.Model = model.Scripted{}
	}
	server, err := model.Serve(d.Model, turn.Prompt)
	if err != nil {
		return Reply{}, err
	}
	turn.ModelURL = server.URL
	var output Output
	command, err := d.Launch(turn)
	if err == nil {
		output, err = d.Processes.Run(ctx, command, nil, turn.Timeout)
	}
	exchanges, modelErr := server.Close()
	switch {
	case modelErr != nil:
		return Reply{}, modelErr
	case err != nil:
		return Reply{}, err
	case len(exchanges) == 0:
		return Reply{Blocked: true, ToUser: output.Stdout}, nil
	}
	reply := summarize(exchanges)
	d.Processes.Note("to the model", reply.Injected+reply.ToolResult)
	return reply, nil
}

// summarize takes each channel from its fullest request: later requests
// repeat earlier ones, and side requests, such as for a title, hold less.
func summarize(exchanges []model.Exchange) Reply {
	var reply Reply
	for _, exchange := range exchanges {
		injected, results := exchange.Request.Injected(), exchange.Request.ToolResults()
		if fuller(injected+results, reply.Injected+reply.ToolResult) {
			reply.Injected, reply.ToolResult, reply.Answer = injected, results, string(exchange.Answer.Content)
		}
		reply.ToolOffered = reply.ToolOffered || exchange.Request.SearchToolName() != ""
		for _, call := range exchange.Answer.ToolCalls {
			if query, ok := call.Query(); ok {
				reply.Queries = append(reply.Queries, query)
			}
		}
	}
	return reply
}

func fuller(text, than string) bool {
	const heading = "### Skill:"
	if more := strings.Count(text, heading) - strings.Count(than, heading); more != 0 {
		return more > 0
	}
	return len(text) >= len(than)
}

// modelLoop plays the agent around a host that is none.
type modelLoop struct {
	Config
	host Driver
}

func (l modelLoop) Turn(ctx context.Context, turn Turn) (reply Reply, err error) {
	chat := model.Request{Messages: []model.Message{
		{Role: "system", Content: "You are an assistant with a library of skills. Consult it before you answer, and quote any code that it gives."},
	}}
	if l.Mode == OnDemand {
		chat.Tools, reply.ToolOffered = []model.Tool{model.SearchOffer(model.SearchTool)}, true
	} else if reply, err = l.host.Turn(ctx, turn); err != nil || reply.Blocked {
		return reply, err
	}
	chat.Messages = append(chat.Messages, model.Message{Role: "user", Content: model.Content(strings.TrimSpace(reply.Injected + "\n\n" + turn.Prompt))})

	answer, err := l.Model.Complete(ctx, turn.Prompt, chat)
	if err != nil {
		return reply, err
	}
	// One search is carried out, so that a skill that two searches find does not count twice.
	for _, call := range answer.ToolCalls {
		query, ok := call.Query()
		if !ok || l.Mode != OnDemand {
			continue
		}
		search := turn
		search.Prompt = query
		if reply, err = l.host.Turn(ctx, search); err != nil {
			return reply, err
		}
		answer.ToolCalls = []model.ToolCall{call}
		chat.Messages = append(chat.Messages, answer, model.Message{Role: "tool", ToolCallID: call.ID, Content: model.Content(reply.ToolResult)})
		answer, err = l.Model.Complete(ctx, turn.Prompt, chat)
		break
	}
	reply.Answer = string(answer.Content)
	l.Processes.Note("the model's reply", reply.Answer)
	return reply, err
}
