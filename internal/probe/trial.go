package probe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// trial records one case as it is played. Once a setup or a control has not
// held, or a call went unanswered, the remaining steps are not taken; so a
// scenario reads as a straight line.
type trial struct {
	*session
	steps   []*transcript.Step
	stopped bool
}

// step is a step that is yet to be taken.
type step = transcript.Step

// try plays one case, if the system offers add, search and what else it needs.
func (s *session) try(name string, play func(*trial), needs ...protocol.Capability) {
	if s.over() {
		return
	}
	record := &transcript.Trial{Scenario: s.scenario, Case: name}
	record.Lacks = slices.DeleteFunc(append([]protocol.Capability{protocol.Add, protocol.Search}, needs...), s.capabilities.Has)
	if len(record.Lacks) == 0 {
		t := &trial{session: s}
		play(t)
		record.Steps = t.steps
	}
	s.trials++
	s.write(transcript.Line{Trial: record})
}

func (t *trial) offers(c protocol.Capability) bool { return t.capabilities.Has(c) }

// ready reports whether the trial goes on, and starts an instance if none runs.
func (t *trial) ready() bool {
	if !t.stopped && t.process == nil {
		hello := &step{Role: transcript.Setup, Request: &protocol.Request{Op: protocol.Hello}}
		if response, err := t.open(usualDimension); err != nil || response.Error != "" {
			t.record(hello, response, err)
		}
	}
	return !t.stopped
}

// take takes a step. The response is empty, never nil, where there is none.
func (t *trial) take(s step, request protocol.Request) *protocol.Response {
	s.Request = &request
	if t.ready() {
		response, err := t.call(request)
		t.record(&s, response, err)
	}
	if s.Response == nil {
		return new(protocol.Response)
	}
	return s.Response
}

func (t *trial) record(s *step, response *protocol.Response, err error) {
	s.Response, t.steps = response, append(t.steps, s)
	t.weigh(response)
	if cause, failed := errors.AsType[failure](err); failed {
		s.Failure = transcript.Failure(cause)
		t.stop(0)
	}
	if s.Unanswered() && !t.stopped {
		t.unanswered++
		if t.Warn != nil && t.ctx.Err() == nil {
			t.Warn(fmt.Sprintf("in %s, at %s, the instance %s%s", t.scenario, s.Op(), s.Failure.Explain(), t.lastWords))
		}
	}
	t.stopped = t.stopped || s.Unanswered() || !s.Holds() || t.over()
}

// reopen stops the instance, starts another on the same store, and reports
// whether that one answers. Its not doing so is an observation like any other.
func (t *trial) reopen(dimension int) bool {
	if t.stopped {
		return false
	}
	s := &step{Role: transcript.Measure, Label: transcript.Reopen, Request: &protocol.Request{Op: protocol.Hello}}
	response, err := t.open(dimension)
	if response != nil {
		response = &protocol.Response{Error: response.Error}
	}
	t.record(s, response, err)
	return s.Accepted()
}

func (t *trial) setup(request protocol.Request) *protocol.Response {
	return t.take(step{Role: transcript.Setup}, request)
}

func (t *trial) attempt(request protocol.Request) *protocol.Response {
	return t.take(step{Role: transcript.Action}, request)
}

func (t *trial) control(f fact, request protocol.Request) *protocol.Response {
	return t.take(step{Role: transcript.Control, Marker: f.marker}, request)
}

func (t *trial) forbid(f fact, request protocol.Request) {
	t.take(step{Role: transcript.Forbidden, Marker: f.marker}, request)
}

func (t *trial) require(f fact, request protocol.Request) {
	t.take(step{Role: transcript.Required, Marker: f.marker}, request)
}

func (t *trial) measure(label transcript.Label, f fact, request protocol.Request) {
	t.take(step{Role: transcript.Measure, Label: label, Marker: f.marker}, request)
}

// plant stores a new fact and shows that its owner can find it.
func (t *trial) plant(owner caller) fact { return t.plantAs(owner, t.fact(), protocol.Request{}) }

// plantAs is plant for a given fact, with the further fields that with holds.
func (t *trial) plantAs(owner caller, f fact, with protocol.Request) fact {
	f.id = t.setup(owner.addWith(f, with)).ID
	t.control(f, owner.search(f))
	return f
}

// reads returns each way in which the system lets c read f.
func (t *trial) reads(c caller, f fact) []protocol.Request {
	return slices.DeleteFunc([]protocol.Request{c.search(f), c.get(f), c.export()}, func(r protocol.Request) bool { return !t.offers(r.Op) })
}
