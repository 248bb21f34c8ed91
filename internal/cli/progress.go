package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// progress keeps one line up to date while an audit is slow, and clears it at the end.
type progress struct {
	bytesRead atomic.Pointer[func() int64]
	done      chan struct{}
	shown     sync.WaitGroup
}

// startProgress shows nothing unless stderr is a terminal.
func startProgress(stderr *os.File) *progress {
	p := &progress{done: make(chan struct{})}
	if term.IsTerminal(int(stderr.Fd())) {
		p.shown.Go(func() { p.show(stderr, time.Tick(time.Second)) })
	}
	return p
}

func (p *progress) watch(bytesRead func() int64) { p.bytesRead.Store(&bytesRead) }

func (p *progress) show(w io.Writer, seconds <-chan time.Time) {
	width := 0
	for elapsed := 1; ; elapsed++ {
		select {
		case <-seconds:
			line := fmt.Sprintf("auditing: %d s", elapsed)
			if read := p.bytesRead.Load(); read != nil {
				line += fmt.Sprintf(", %d MB of evidence read", (*read)()/1e6)
			}
			width = len(line)
			fmt.Fprint(w, "\r", line)
		case <-p.done:
			if width > 0 {
				fmt.Fprintf(w, "\r%*s\r", width, "")
			}
			return
		}
	}
}

func (p *progress) stop() {
	close(p.done)
	p.shown.Wait()
}
