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
	return allFour(reports.Count(report.Results))
}

func allFour(tally reports.Tally) error {
	for _, verdict := range reports.WorstFirst() {
		if tally[verdict] == 0 {
			return fmt.Errorf("the report has %s, and no %s", tally, verdict)
		}
	}
	return nil
}
