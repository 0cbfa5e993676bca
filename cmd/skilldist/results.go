package main

import (
	"fmt"
	"os"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/markdown"
)

func writeReference(reportPath, file string) error {
	report, err := reports.Read(reportPath)
	if err != nil {
		return err
	}
	return os.WriteFile(file, markdown.Reference(report), 0o644)
}

func checkVerdicts(reportPath string) error {
	report, err := reports.Read(reportPath)
	if err != nil {
		return err
	}
	return allFour(report.Results)
}

// allFour also refuses a host that fails everything, as one does that cannot start.
func allFour(results []reports.Result) error {
	works := map[string]bool{}
	for _, result := range results {
		works[result.Host] = works[result.Host] || result.Verdict != reports.Fail
	}
	for host, ok := range works {
		if !ok {
			return fmt.Errorf("%s fails every case: mend its host file", host)
		}
	}
	tally := reports.Count(results)
	for _, verdict := range reports.WorstFirst() {
		if tally[verdict] == 0 {
			return fmt.Errorf("the report has %s, and no %s", tally, verdict)
		}
	}
	return nil
}
