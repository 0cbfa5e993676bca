package jsonfile_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

type settings struct {
	Name string `json:"name"`
}

func TestMarshalEscapesOnlyWhatItMust(t *testing.T) {
	got, err := jsonfile.Marshal(json.RawMessage(`{"a":["<&> \u00e9\u2028 \ud83d\ude80","\\u0041 \u0001 \u0022 \udc80"],"b":[]}`))
	want := "{\n  \"a\": [\n    \"<&> é\u2028 🚀\",\n    " + `"\\u0041 \u0001 \u0022 \udc80"` + "\n  ],\n  \"b\": []\n}\n"
	if err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestUnmarshalTakesFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `{"name": "café [{ // /*"}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	disktest.Must(t, err)
	for _, text := range []string{clean, "\uFEFF" + clean, utf16, clean + " // no line end", "/* " + strings.Repeat("[", 99) + " */" + clean, "{\r\n\"name\": \"café [{ // /*\",\r\n}\r\n"} {
		var got settings
		if err := jsonfile.Unmarshal([]byte(text), &got); err != nil || got.Name != "café [{ // /*" {
			t.Errorf("%q: got %q, %v", text, got.Name, err)
		}
	}
}

func TestMistakesArePlaced(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"é\": 1 \"b\": 2\n}":         "line 2, column 10: ",
		"{\n\"name\": 7}":                   `line 2, column 9: "name" cannot be a JSON number`,
		"{\"name\": \"caf\xe9\"}":           "line 1, column 14: this is not UTF-8",
		`{"name": "C:\Users"}`:              `write each backslash as \\`,
		"[" + strings.Repeat("0,", 100_001): "limit of 100000 values",
		strings.Repeat("[", 1<<20):          "limit of 64 levels",
		"{\"name\": \"\x1b[2J\a\"}":         `invalid literal: " [2J "`,
		"{“name”: “typed in a pager”}":      "line 1, column 2: ",
	} {
		err := jsonfile.Unmarshal([]byte(text), &settings{})
		if _, placed := errors.AsType[*jsonfile.SyntaxError](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestReadTellsMissingEmptyAndOversizedFilesApart(t *testing.T) {
	dir := t.TempDir()
	disktest.Write(t, filepath.Join(dir, "blank"), "\uFEFF \r\n")
	disktest.Write(t, filepath.Join(dir, "large"), "{}"+strings.Repeat(" ", 1023))
	disktest.Write(t, filepath.Join(dir, "fits"), "{}"+strings.Repeat(" ", 1022))
	for name, want := range map[string]error{"missing": fs.ErrNotExist, "blank": jsonfile.ErrEmpty, "large": jsonfile.ErrTooLarge, "fits": nil} {
		if err := jsonfile.Read(filepath.Join(dir, name), 1024, &settings{}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}
