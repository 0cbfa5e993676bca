package reports_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

const firstRelease = "testdata/schema-1.json"

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return data
}

func encode(t *testing.T, r *reports.Report) []byte {
	t.Helper()
	data, err := reports.Encode(r)
	expect.NoError(t, err)
	return data
}

func TestFilesOfTheFirstReleaseStillOpen(t *testing.T) {
	r, err := reports.Read(firstRelease)
	expect.NoError(t, err)
	if derived := r.Certify(); !reflect.DeepEqual(derived, r.Certificates) {
		t.Errorf("derived %+v, stored %+v", derived, r.Certificates)
	}
	baseline, err := gate.ReadBaseline("testdata/baseline-1.yaml")
	expect.NoError(t, err)
	expect.Equal(t, "exit code with the baseline", gate.Apply(r, gate.Policy{Baseline: baseline}), 0)
	expect.Equal(t, "exit code without it", gate.Apply(r, gate.Policy{}), 1)
}

func TestOutputFitsTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("report.schema.json")
	expect.NoError(t, err)
	validate := func(data []byte) error {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		expect.NoError(t, err)
		return schema.Validate(document)
	}
	stopped := &reports.Report{Catalog: "container", Model: "memory", Incomplete: "interrupted", Hosts: []reports.Host{{Name: "a"}}}
	gate.Apply(stopped, gate.Policy{Allow: []reports.Verdict{reports.Blocked}})
	for _, data := range [][]byte{encode(t, sample.Poisoned()), encode(t, stopped), readFile(t, firstRelease)} {
		expect.NoError(t, validate(data))
	}
	expect.Error(t, validate(bytes.Replace(readFile(t, firstRelease), []byte(`"certified": false`), []byte(`"certified": true`), 1)), "PASS")
}

// The schema admits unknown keys, for the sake of later releases, so this is what notices a new field.
func TestTheSchemaNamesEveryField(t *testing.T) {
	schema := string(readFile(t, "report.schema.json"))
	var visit func(reflect.Type)
	visit = func(kind reflect.Type) {
		if kind.Kind() == reflect.Slice || kind.Kind() == reflect.Pointer {
			visit(kind.Elem())
		}
		if kind.Kind() != reflect.Struct {
			return
		}
		for field := range kind.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && !strings.Contains(schema, `"`+name+`": {`) {
				t.Errorf("report.schema.json does not describe %q of %s", name, kind)
			}
			if field.IsExported() {
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[reports.Report]())
}

func TestReadsWhatWasWrittenAsToolsSaveIt(t *testing.T) {
	data := encode(t, sample.Core("日本語"))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	expect.NoError(t, err)
	for _, saved := range [][]byte{data, utf16, append([]byte("\ufeff"), data...), append([]byte(`{"later": 1,`), data[1:]...)} {
		dir := t.TempDir()
		expect.NoError(t, os.WriteFile(filepath.Join(dir, reports.FileName), saved, 0o600))
		r, err := reports.Read(dir)
		expect.NoError(t, err)
		expect.Equal(t, "written again", string(encode(t, r)), string(data))
	}
}

func TestRefusesWhatIsNoSoundReport(t *testing.T) {
	good := string(readFile(t, firstRelease))
	edit := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for text, want := range map[string]string{
		"":                                 "not a report",
		"<html>":                           "line 1",
		"[]":                               "not a report",
		`{"name": "x"}`:                    `no "schema"`,
		`{"schema": 1}`:                    `no "results"`,
		`{"schema": 2, "results": {}}`:     "use a newer skillconform",
		good[:900]:                         "unexpected end",
		edit(`"cpus": 2`, `"cpus": "two"`): "line 4: unexpected string",
		edit(`"verdict": "PASS",`, ""):     "has no verdict",
		edit(`"verdict": "PASS"`, `"verdict": "OK"`):       `"OK" is no verdict`,
		edit(`"verdict": "FAIL"`, `"verdict": "PASS"`):     "one of its runs is FAIL",
		edit(`"mode": "on_demand"`, `"mode": "auto"`):      "two results",
		edit(`"host": "my-agent"`, `"host": "a stranger"`): "no host of the report",
		edit(`"kind": "story"`, `"kind": "tale"`):          "unknown kind",
	} {
		_, err := reports.Decode([]byte(text))
		expect.Error(t, err, want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(readFile(f, firstRelease))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := reports.Decode(data)
		if err != nil {
			return
		}
		for _, certificate := range r.Certify() {
			if certificate.Certified && certificate.Worst() != reports.Pass {
				claim, _ := json.Marshal(certificate)
				t.Errorf("certified without passing: %s", claim)
			}
		}
	})
}
