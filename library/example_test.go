package library_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

func Example() {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	ctx, env, workDir := context.Background(), []string{"HOME=" + home, "USERPROFILE=" + home}, home
	if _, err := library.Open(settings.Resolve(settings.Sources{Env: env, Dir: workDir})).Seed(ctx, nil); err != nil {
		panic(err)
	}

	// Once, at the start.
	lib := library.Open(settings.Resolve(settings.Sources{
		Env:    env, // os.Environ()
		Dir:    workDir,
		Config: &settings.Layer{HostID: "my-agent", SkillsDirs: []string{"~/.my-agent/skills"}},
	}))

	// For each prompt.
	if err := lib.Register(ctx); err != nil {
		log.Print(err) // the turn still works
	}
	turn, err := lib.Turn(ctx, engine.TurnRequest{Prompt: "uninstall skillsearch", Session: "chat-1"})
	if err != nil {
		log.Print(err)
	}
	text, sent := render.Turn(turn, render.NoLimit)

	// After text has gone to the model.
	if err := lib.Remember("chat-1", sent); err != nil {
		log.Print(err)
	}

	heading, _, _ := strings.Cut(text, "\n")
	fmt.Println(heading)
	// Output: ### Skill: skillsearch  [local/skillsearch]
}

func TestTheManualShowsTheExample(t *testing.T) {
	manual, manualErr := os.ReadFile("../docs/library.md")
	source, sourceErr := os.ReadFile("example_test.go")
	if manualErr != nil || sourceErr != nil {
		t.Fatal(manualErr, sourceErr)
	}
	_, shown, _ := strings.Cut(string(manual), "```go\n")
	shown, _, _ = strings.Cut(shown, "```")
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if shown == "" || !strings.Contains(words(string(source)), words(shown)) {
		t.Errorf("docs/library.md shows code that Example does not run:\n%s", shown)
	}
}
