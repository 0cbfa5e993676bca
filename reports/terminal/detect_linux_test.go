package terminal_test

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/terminal"
)

func TestATerminalGetsColorUnlessToldOtherwise(t *testing.T) {
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer pty.Close()
	expect.NoError(t, unix.IoctlSetWinsize(int(pty.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	for variable, want := range map[[2]string]terminal.Screen{
		{"TERM", "xterm"}: {Out: pty, Color: true, Columns: 80},
		{"NO_COLOR", "1"}: {Out: pty, Columns: 80},
		{"TERM", "dumb"}:  {Out: pty},
	} {
		getenv := func(name string) string { return map[string]string{variable[0]: variable[1]}[name] }
		expect.Equal(t, variable[0]+"="+variable[1], terminal.Detect(pty, getenv), want)
	}
}
