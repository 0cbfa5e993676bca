package defect

import (
	"context"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/settings"
)

// mistake changes a program before it runs.
type mistake func(*face.Program)

func together(mistakes ...mistake) mistake {
	return func(program *face.Program) {
		for _, commit := range mistakes {
			commit(program)
		}
	}
}

// onSettings changes the settings, once they are resolved.
func onSettings(change func(*settings.Settings)) mistake {
	return func(program *face.Program) {
		open := program.Open
		program.Open = func(s settings.Settings) (engine.Engine, error) {
			change(&s)
			return open(s)
		}
	}
}

// seam is a sound engine, of which each type below replaces one method.
type seam struct {
	engine.Engine
	open engine.Opener
}

func (s seam) host(ctx context.Context) host {
	return host{Settings: s.Settings(), ctx: ctx, sound: s.Engine, open: s.open}
}

func decorate(wrap func(seam) engine.Engine) mistake {
	return func(program *face.Program) {
		open := program.Open
		program.Open = func(s settings.Settings) (engine.Engine, error) {
			sound, err := open(s)
			return wrap(seam{sound, open}), err
		}
	}
}

type faultyRegister struct {
	seam
	instead func(host) error
}

func (f faultyRegister) Register(ctx context.Context) error { return f.instead(f.host(ctx)) }

func onRegister(instead func(host) error) mistake {
	return decorate(func(s seam) engine.Engine { return faultyRegister{s, instead} })
}

type faultyTurn struct {
	seam
	instead func(host, engine.TurnRequest) (engine.Turn, error)
}

func (f faultyTurn) Turn(ctx context.Context, req engine.TurnRequest) (engine.Turn, error) {
	return f.instead(f.host(ctx), req)
}

func onTurn(instead func(host, engine.TurnRequest) (engine.Turn, error)) mistake {
	return decorate(func(s seam) engine.Engine { return faultyTurn{s, instead} })
}

type faultyManage struct {
	seam
	instead func(host, engine.ManageRequest) (engine.ManageResult, error)
}

func (f faultyManage) Manage(ctx context.Context, req engine.ManageRequest) (engine.ManageResult, error) {
	return f.instead(f.host(ctx), req)
}

func onManage(instead func(host, engine.ManageRequest) (engine.ManageResult, error)) mistake {
	return decorate(func(s seam) engine.Engine { return faultyManage{s, instead} })
}

type faultyUninstall struct {
	seam
	instead func(h host, origin string) (engine.Change, error)
}

func (f faultyUninstall) Uninstall(ctx context.Context, origin string) (engine.Change, error) {
	return f.instead(f.host(ctx), origin)
}

func onUninstall(instead func(h host, origin string) (engine.Change, error)) mistake {
	return decorate(func(s seam) engine.Engine { return faultyUninstall{s, instead} })
}

type faultySeed struct {
	seam
	instead func(h host, file []byte) (engine.Change, error)
}

func (f faultySeed) Seed(ctx context.Context, file []byte) (engine.Change, error) {
	return f.instead(f.host(ctx), file)
}

func onSeed(instead func(h host, file []byte) (engine.Change, error)) mistake {
	return decorate(func(s seam) engine.Engine { return faultySeed{s, instead} })
}

type faultyInstalled struct {
	seam
	change func(host, []engine.Install) []engine.Install
}

func (f faultyInstalled) Installed(ctx context.Context) ([]engine.Install, error) {
	installs, err := f.Engine.Installed(ctx)
	return f.change(f.host(ctx), installs), err
}

func afterInstalled(change func(host, []engine.Install) []engine.Install) mistake {
	return decorate(func(s seam) engine.Engine { return faultyInstalled{s, change} })
}

type faultyListing struct {
	seam
	change func([]engine.Entry) []engine.Entry
}

func (f faultyListing) Listing(ctx context.Context) ([]engine.Entry, error) {
	entries, err := f.Engine.Listing(ctx)
	return f.change(entries), err
}

func afterListing(change func([]engine.Entry) []engine.Entry) mistake {
	return decorate(func(s seam) engine.Engine { return faultyListing{s, change} })
}

// noUpdateCommand leaves updates to the turn, as a host without that command does.
type noUpdateCommand struct{ seam }

func (noUpdateCommand) Update(context.Context, string, bool) ([]engine.Change, error) {
	return nil, nil
}

var withoutUpdateCommand = decorate(func(s seam) engine.Engine { return noUpdateCommand{s} })
