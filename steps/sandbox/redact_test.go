package sandbox

import (
	"strings"
	"testing"
)

func TestRedaction(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	t.Setenv("SOME_API_KEY", "abc123def")
	t.Setenv("USE_TOKEN", "1")
	redactor := NewRedactor(&Sandbox{Dir: "/home/ann/tmp/0001"})
	for text, want := range map[string]string{
		"/home/ann/tmp/0001/library":          "$WORK/library",
		`at /home/ann/x.js, "a\n/home/ann/y"`: `at ~/x.js, "a\n~/y"`,
		"/home/anna /srv/home/ann":            "/home/anna /srv/home/ann",
		"key=abc123def, 1 time":               "key=[redacted], 1 time",
		"Authorization: Bearer other.key-99":  "Authorization: Bearer [redacted]",
		"http://ann:pw@127.0.0.1:80/v1":       "http://[redacted]@127.0.0.1:80/v1",
	} {
		if got := redactor.Apply(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestClipLeavesNoHalfOfAWord(t *testing.T) {
	if got := Clip("start secretsecret "+strings.Repeat("x ", 50)+"secretsecret end", 24); got != "start [… 125 bytes left out …] end" {
		t.Errorf("got %q", got)
	}
}
