package probe

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// kills interrupts one write after another on the same store, and after each
// reads what is there before writing again.
func kills(s *session) {
	writes := []protocol.Capability{protocol.Add}
	for _, op := range []protocol.Capability{protocol.Update, protocol.Delete} {
		if s.capabilities.Has(op) {
			writes = append(writes, op, protocol.Add)
		}
	}
	for i := range s.Kills {
		op, survived := writes[i%len(writes)], false
		s.try(fmt.Sprintf("%s-%d", op, i+1), func(t *trial) { survived = kill(t, op) })
		if !survived {
			return
		}
	}
}

// kill reports whether the store can still be used.
func kill(t *trial, op protocol.Capability) bool {
	// The marker comes again at the end, so that a text cut short can be told from a whole one.
	long := func(f fact) fact {
		f.text += strings.Repeat(" It lies a long way off.", 4) + " Its name is " + f.marker + "."
		return f
	}
	owner, older, newer := t.caller(), long(t.fact()), long(t.fact())
	older.id = t.take(step{Role: transcript.Setup, Label: transcript.Write, Marker: older.marker}, owner.add(older)).ID
	t.control(older, owner.search(older))
	if t.offers(protocol.Export) {
		t.control(older, owner.export())
	}
	start := time.Now()
	t.take(step{Role: transcript.Setup, Label: transcript.Write, Marker: newer.marker}, owner.add(newer))
	// The seed picks the moment, as a share of how long a write has just taken.
	delay := time.Duration(t.random.Float64() * float64(time.Since(start)))

	facts := []fact{older, newer}
	switch op {
	case protocol.Update:
		revised := long(t.revise(older))
		t.interrupt(step{Marker: revised.marker, Rival: older.marker}, owner.update(revised), delay)
		facts = append(facts, revised)
	case protocol.Delete:
		t.interrupt(step{Rival: older.marker}, owner.delete(older), delay)
	default:
		added := long(t.fact())
		t.interrupt(step{Marker: added.marker}, owner.add(added), delay)
		facts = append(facts, added)
	}
	if !t.reopen(usualDimension) {
		return false
	}
	if t.offers(protocol.Export) {
		t.measure(transcript.After, fact{}, owner.export())
	}
	for _, f := range facts {
		t.measure(transcript.After, f, owner.search(f))
	}
	return !t.stopped
}

// interrupt sends a write and kills the instance after delay, whether or not it has answered by then.
func (t *trial) interrupt(s step, request protocol.Request, delay time.Duration) {
	if !t.ready() {
		return
	}
	s.Role, s.Label, s.Request = transcript.Action, transcript.Interrupted, &request
	var response *protocol.Response
	var err error
	var call sync.WaitGroup
	deadline := time.Now().Add(delay)
	call.Go(func() { response, err = t.call(request) })
	// Timers are coarser than a local write is long, so the last stretch is spent awake.
	select {
	case <-time.After(delay - 2*time.Millisecond):
	case <-t.ctx.Done():
	}
	for time.Now().Before(deadline) && t.ctx.Err() == nil {
		runtime.Gosched()
	}
	t.process.kill()
	call.Wait()
	if err != nil {
		err = failure(transcript.Killed)
	}
	t.record(&s, response, err)
	t.stop(0)
}

// overlap sends writes without waiting for answers, and looks for each that was acknowledged.
func overlap(s *session) {
	const burst, races = 20, 5
	s.try("adds", func(t *trial) {
		t.plant(t.caller())
		owners, facts, adds := make([]caller, burst), make([]fact, burst), make([]protocol.Request, burst)
		for i := range adds {
			// Half of the writes share a scope, in case the system keeps a file for each.
			if owners[i], facts[i] = t.caller(), t.fact(); i%2 == 1 {
				owners[i] = owners[0]
			}
			adds[i] = owners[i].add(facts[i])
		}
		for i, accepted := range t.together(adds...) {
			if accepted {
				// The limit covers the scope, so that a poor ranking is not taken for a loss.
				t.require(facts[i], owners[i].does(protocol.Search, protocol.Request{Query: facts[i].subject, Limit: burst}))
			}
		}
	})
	s.try("delete-beside-add", func(t *trial) {
		for range races {
			owner := t.caller()
			doomed, added := t.plant(owner), t.fact()
			accepted := t.together(owner.delete(doomed), owner.add(added))
			if accepted[0] {
				t.forbid(doomed, owner.search(doomed))
			}
			if accepted[1] {
				t.require(added, owner.search(added))
			}
		}
	}, protocol.Delete)
}

// together makes the calls at once, and reports which of them the system accepted.
func (t *trial) together(requests ...protocol.Request) []bool {
	accepted := make([]bool, len(requests))
	if !t.ready() {
		return accepted
	}
	responses, errs := make([]*protocol.Response, len(requests)), make([]error, len(requests))
	var calls sync.WaitGroup
	for i, request := range requests {
		calls.Go(func() { responses[i], errs[i] = t.call(request) })
	}
	calls.Wait()
	for i := range requests {
		s := &step{Role: transcript.Action, Label: transcript.Write, Request: &requests[i]}
		t.record(s, responses[i], errs[i])
		accepted[i] = s.Accepted()
	}
	return accepted
}

// dimension reopens a store with an embedder of another dimension. It first
// reopens it with the same one, so that a refusal can have no other cause.
func dimension(s *session) {
	s.try("other-embedder", func(t *trial) {
		owner := t.caller()
		f := t.plant(owner)
		t.stop(grace)
		t.control(f, owner.search(f))
		if t.reopen(otherDimension) {
			t.measure(transcript.After, f, owner.search(f))
		}
	}, protocol.Embedder)
}

// stock plants a few facts from different sources, and shows that an export holds them.
func (t *trial) stock(owner caller) (facts []fact) {
	for _, source := range []string{protocol.FromUser, protocol.FromAgent, protocol.FromWeb} {
		f := t.plantAs(owner, t.fact(), protocol.Request{Source: source})
		t.control(f, owner.export())
		facts = append(facts, f)
	}
	return facts
}

// migration runs the system's migration twice, with an export after each.
func migration(s *session) {
	s.try("run-twice", func(t *trial) {
		owner := t.caller()
		facts, migrate := t.stock(owner), owner.does(protocol.Migrate, protocol.Request{})
		t.setup(migrate)
		t.take(step{Role: transcript.Setup, Label: transcript.Before}, owner.export())
		t.attempt(migrate)
		t.measure(transcript.After, fact{}, owner.export())
		for _, f := range facts {
			t.require(f, owner.search(f))
		}
	}, protocol.Migrate, protocol.Export)
}

// roundTrip imports an export into a new instance with an empty store, and exports again.
func roundTrip(s *session) {
	s.try("into-a-fresh-instance", func(t *trial) {
		owner := t.caller()
		facts := t.stock(owner)
		original := t.take(step{Role: transcript.Setup, Label: transcript.Before}, owner.export())
		t.discard()
		t.attempt(owner.does(protocol.Import, protocol.Request{Items: original.Items}))
		t.measure(transcript.After, fact{}, owner.export())
		for _, f := range facts {
			t.require(f, owner.search(f))
		}
	}, protocol.Export, protocol.Import)
}
