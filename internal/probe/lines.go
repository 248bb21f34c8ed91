package probe

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// Driver is a way of talking to an instance.
type Driver interface {
	name() string
	// environment returns the NAME=VALUE pairs that the driver needs set.
	environment() []string
	connect(stdin io.WriteCloser, stdout *output) conversation
	// fallback returns the driver to try on a system that refuses this one's greeting, or nil.
	fallback() Driver
}

// conversation makes one call, of which the first asks for capabilities. Later
// calls may overlap. Each returns, at the latest, when the pipes are closed.
type conversation func(context.Context, protocol.Request) (*protocol.Response, error)

// Lines is the driver for the JSON Lines protocol.
type Lines struct{}

func (Lines) name() string { return "jsonl" }

func (Lines) environment() []string { return nil }

func (Lines) fallback() Driver { return nil }

func (Lines) connect(stdin io.WriteCloser, stdout *output) conversation {
	c := &lineClient{stdin: stdin, waiting: map[int]chan<- *protocol.Response{}, done: make(chan struct{})}
	go func() {
		c.err = c.receive(stdout)
		close(c.done)
	}()
	return c.call
}

type lineClient struct {
	stdin io.Writer

	mu      sync.Mutex
	seq     int
	waiting map[int]chan<- *protocol.Response

	// done is closed, with err set, when no more responses can come.
	done chan struct{}
	err  error
}

func (c *lineClient) call(_ context.Context, request protocol.Request) (*protocol.Response, error) {
	answer := make(chan *protocol.Response, 1)
	c.mu.Lock()
	c.seq++
	request.Seq, c.waiting[c.seq] = c.seq, answer
	c.mu.Unlock()
	// An Encoder writes its line at once, and a file takes one write at a time.
	if err := json.NewEncoder(c.stdin).Encode(request); err != nil {
		return nil, err
	}
	select {
	case response := <-answer:
		return response, nil
	case <-c.done:
	}
	if len(answer) > 0 {
		return <-answer, nil
	}
	return nil, c.err
}

func (c *lineClient) receive(stdout io.Reader) error {
	lines := bufio.NewReader(stdout)
	for {
		line, err := lines.ReadBytes('\n') // stdout bounds the length of a line
		if err != nil {
			return err
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if response, err := protocol.ParseResponse(line); err != nil || !c.deliver(response) {
			return failure(transcript.Malformed)
		}
	}
}

// deliver hands a response to the call that waits for it, if there is one.
func (c *lineClient) deliver(response *protocol.Response) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer, awaited := c.waiting[response.Seq]
	if awaited {
		delete(c.waiting, response.Seq)
		response.Seq = 0
		answer <- response
	}
	return awaited
}
