// Package reports holds the record of a run and the certificates that follow
// from it. The packages below it turn the record into an exit code and draw
// every other format from it.
package reports

import "time"

// Schema is the version of the report.json format.
const Schema = 1

// Report is the record of one run, stored as report.json.
type Report struct {
	Schema      int         `json:"schema"`
	Kit         Kit         `json:"kit"`
	Environment Environment `json:"environment"`
	StartedAt   time.Time   `json:"started_at"`
	DurationMS  int64       `json:"duration_ms"`
	// Catalog is embedded, container or external.
	Catalog string `json:"catalog"`
	// Model is direct, scripted, memory or external.
	Model string `json:"model"`
	// Requirements are in the order of the specification.
	Requirements []Requirement `json:"requirements"`
	Hosts        []Host        `json:"hosts"`
	Results      []Result      `json:"results"`
	NotRun       []NotRun      `json:"not_run"`
	// Incomplete says why the run stopped early or cannot be trusted. Such a run certifies nothing.
	Incomplete string `json:"incomplete,omitempty"`
	// Certificates is for programs that read the file: Encode fills it, and Go code calls Certify.
	Certificates []Certificate `json:"certificates"`
	// Gate is nil until the gate has judged the run.
	Gate *Gate `json:"gate,omitempty"`
}

// Kit identifies the program and the scenarios that made a report.
type Kit struct {
	Version     string `json:"version"`
	SuiteDigest string `json:"suite_digest"`
}

// Environment is the machine that a run took place on.
type Environment struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
	Go   string `json:"go"`
	CPUs int    `json:"cpus"`
}

// Requirement is one numbered row of the specification.
type Requirement struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	Title   string `json:"title"`
	Text    string `json:"text"`
	// Beside marks a requirement that is reported beside the certificate and is no part of it.
	Beside bool `json:"beside,omitempty"`
}

// Host is a host under test.
type Host struct {
	Name      string `json:"name"`
	Version   string `json:"version,omitempty"`
	Simulated bool   `json:"simulated"`
	// Profiles are those that the host was to be tested on.
	Profiles []string `json:"profiles"`
	Modes    []Mode   `json:"modes"`
}

// Mode is a mode that a host has, and the driver that reaches it.
type Mode struct {
	Name   string `json:"name"`
	Driver string `json:"driver"`
}

// Kind tells what sort of case a result belongs to.
type Kind string

const (
	// KindScenario is a scenario on one host. Only these count toward a certificate.
	KindScenario Kind = "scenario"
	// KindPair is a scenario on two hosts under test: the peer writes and the host reads.
	KindPair Kind = "pair"
	// KindStory is a script that drives several simulated hosts. It has no host and no mode.
	KindStory Kind = "story"
)

// Case identifies one scenario on one host, in one mode.
type Case struct {
	Kind        Kind   `json:"kind"`
	Host        string `json:"host"`
	Peer        string `json:"peer"`
	Mode        string `json:"mode"`
	Profile     string `json:"profile"`
	Requirement string `json:"requirement"`
	// Scenario is unique within its requirement.
	Scenario string `json:"scenario"`
}

// Result is the outcome of one case.
type Result struct {
	Case
	Verdict Verdict `json:"verdict"`
	// Reason is empty for a PASS.
	Reason string `json:"reason"`
	Want   string `json:"want,omitempty"`
	Got    string `json:"got,omitempty"`
	// Unblock says what would let a BLOCKED case run.
	Unblock string `json:"unblock,omitempty"`
	// Direct is the verdict with no model, where a model was in the loop.
	Direct Verdict `json:"direct,omitempty"`
	// Runs holds the verdict of each run under --repeat. Verdict is the worst of them.
	Runs []Verdict `json:"runs,omitempty"`
	// Known is the baseline's reason, where a baseline expects this verdict. The gate sets it.
	Known string `json:"known,omitempty"`
	// Repeat is a shell command that runs this case again.
	Repeat     string     `json:"repeat"`
	DurationMS int64      `json:"duration_ms"`
	Steps      []Step     `json:"steps"`
	Evidence   []Evidence `json:"evidence"`
}

// StepStatus tells how far a step got.
type StepStatus string

const (
	StepPassed StepStatus = "passed"
	// StepStopped marks the step that decided a verdict other than PASS.
	StepStopped StepStatus = "stopped"
	StepSkipped StepStatus = "skipped"
)

// Step is one line of a scenario, or one phase of a story.
type Step struct {
	Keyword string     `json:"keyword"`
	Text    string     `json:"text"`
	Status  StepStatus `json:"status"`
}

// Evidence is a named text, already redacted and capped. It may come from a host.
type Evidence struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// NotRun is a case that was left out.
type NotRun struct {
	Case
	Reason string `json:"reason"`
	// Without names what the host lacks, such as "uninstall", where the case does not apply to it.
	// It is empty for a case that applies but was not selected, which withholds the certificate.
	Without string `json:"without,omitempty"`
}
