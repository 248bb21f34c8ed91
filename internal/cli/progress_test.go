package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressClearsItsLine(t *testing.T) {
	p := &progress{done: make(chan struct{})}
	p.watch(func() int64 { return 12e6 })
	var out strings.Builder
	seconds := make(chan time.Time)
	p.shown.Go(func() { p.show(&out, seconds) })
	seconds <- time.Time{}
	p.stop()
	const line = "auditing: 1 s, 12 MB of evidence read"
	if want := "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
