package reports

import (
	"fmt"
	"strings"
)

// Verdict is the outcome of a case. Greater is worse, and the zero value is
// no verdict, so that a forgotten result can never read as a PASS.
type Verdict uint8

const (
	Pass Verdict = iota + 1
	Inconclusive
	Blocked
	Fail
)

var verdictNames = [...]string{Pass: "PASS", Inconclusive: "INCONCLUSIVE", Blocked: "BLOCKED", Fail: "FAIL"}

func (v Verdict) valid() bool { return v >= Pass && v <= Fail }

func (v Verdict) String() string {
	if !v.valid() {
		return "NONE"
	}
	return verdictNames[v]
}

// ParseVerdict reads the name of a verdict, in any case.
func ParseVerdict(name string) (Verdict, error) {
	for v := Pass; v <= Fail; v++ {
		if strings.EqualFold(strings.TrimSpace(name), verdictNames[v]) {
			return v, nil
		}
	}
	return 0, fmt.Errorf("%q is no verdict: want PASS, FAIL, INCONCLUSIVE or BLOCKED", name)
}

// MarshalText refuses the zero value.
func (v Verdict) MarshalText() ([]byte, error) {
	if !v.valid() {
		return nil, fmt.Errorf("a result has no verdict (%d)", uint8(v))
	}
	return []byte(v.String()), nil
}

// UnmarshalText reads what MarshalText wrote.
func (v *Verdict) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVerdict(string(text))
	return err
}
