//go:build unix

// Package bench measures the built binary beside a peer, in the same run.
// Run it with `make bench`; docs/reference/performance.md has the figures.
package bench

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// command is a program to measure, and the exit code that shows it did its job.
type command struct {
	args []string
	dir  string
	exit int
}

// wayaudit returns a command of the binary that `make build` left.
func wayaudit(exit int, args ...string) command {
	return command{args: append([]string{filepath.Join(testkit.Root(), "bin", "wayaudit")}, args...), exit: exit}
}

// usage is the cost of one run.
type usage struct {
	wall, cpu time.Duration
	megabytes float64
}

func (c command) run(b *testing.B) usage {
	b.Helper()
	// Linux counts this process's own peak in its child's, unless it is reset.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // other systems have no such file
	var stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stderr = c.dir, &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || cmd.ProcessState.ExitCode() != c.exit {
		b.Fatalf("%q: %v, want exit code %d\n%s", c.args, err, c.exit, &stderr)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return usage{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak / 1e6}
}

// compare runs the two commands by turns and reports medians: each one's wall
// time, their ratio, and our processor time and peak memory.
func compare(b *testing.B, ours, peer command) (ratio float64) {
	b.Helper()
	var wall, peerWall, cpu, memory []float64
	for b.Loop() {
		u := ours.run(b)
		wall, cpu, memory = append(wall, u.wall.Seconds()), append(cpu, u.cpu.Seconds()), append(memory, u.megabytes)
		peerWall = append(peerWall, peer.run(b).wall.Seconds())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(wall), "s")
	b.ReportMetric(median(peerWall), "peer-s")
	ratio = median(wall) / median(peerWall)
	b.ReportMetric(ratio, "ratio")
	b.ReportMetric(median(cpu), "cpu-s")
	b.ReportMetric(median(memory), "peak-MB")
	return ratio
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// cached returns the path of a large input under the user's cache folder,
// having called generate to make it if it is not there yet.
func cached(b *testing.B, name string, generate func(path string) error) string {
	b.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		b.Fatal(err)
	}
	path := filepath.Join(cache, "wayaudit", "bench", name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	partial := path + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		b.Fatal(err)
	}
	if err := generate(partial); err != nil {
		b.Fatal(err)
	}
	if err := os.Rename(partial, path); err != nil {
		b.Fatal(err)
	}
	return path
}
