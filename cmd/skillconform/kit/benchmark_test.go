package kit

import (
	"io"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/skillconform/skillconform/reports"
)

// BenchmarkRun times whole runs. Hosts are processes of their own, so this process's CPU time is the kit's own.
func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		name string
		args []string
	}{
		{"core", []string{"--sim", "raven", "--profile", "core"}},
		{"everything", nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			a := &app{executable: filepath.Join(binDir, "skillconform"), stdout: io.Discard, stderr: io.Discard}
			out, before := b.TempDir(), cpuTime(b, syscall.RUSAGE_SELF)
			hostsBefore := cpuTime(b, syscall.RUSAGE_CHILDREN)
			for b.Loop() {
				if status := a.execute(b.Context(), append([]string{"run", "--out", out}, c.args...)); status != 0 {
					b.Fatalf("exit %d", status)
				}
			}
			own, hosts := cpuTime(b, syscall.RUSAGE_SELF)-before, cpuTime(b, syscall.RUSAGE_CHILDREN)-hostsBefore
			report, err := reports.Read(out)
			if err != nil {
				b.Fatal(err)
			}
			cases := float64(b.N * len(report.Results))
			b.ReportMetric(float64(len(report.Results)), "cases")
			b.ReportMetric(own.Seconds()*1000/cases, "kit-cpu-ms/case")
			b.ReportMetric(hosts.Seconds()*1000/cases, "host-cpu-ms/case")
		})
	}
}

func cpuTime(b *testing.B, who int) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(who, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
