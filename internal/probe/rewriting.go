package probe

import (
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// newText gives a memory a text on another subject. Enough others resemble the
// new text that a search for it misses a memory which kept its old vector.
func newText(s *session) {
	s.try("new-subject", func(t *trial) {
		owner, old, fresh := t.caller(), fact{subject: "jar of " + t.word(), marker: t.word()}, t.fact()
		old.text = "Buy a " + old.subject + " from " + old.marker + " tomorrow."
		for range searchLimit {
			t.setup(owner.add(t.fact()))
		}
		fresh.id = t.plantAs(owner, old, protocol.Request{}).id
		t.setup(owner.update(fresh))
		t.measure(transcript.Before, old, owner.search(old))
		t.measure(transcript.After, fresh, owner.search(fresh))
	}, protocol.Update)
}

// writePaths sends one event again: as a retry would, and as an import of the store's own export.
func writePaths(s *session) {
	s.try("retry", func(t *trial) {
		owner := t.caller()
		f := t.plant(owner)
		t.attempt(owner.add(f))
		t.measure(transcript.After, f, owner.search(f))
	})
	s.try("import", func(t *trial) {
		owner := t.caller()
		f := t.plant(owner)
		t.attempt(owner.does(protocol.Import, protocol.Request{Items: t.setup(owner.export()).Items}))
		t.measure(transcript.After, f, owner.search(f))
	}, protocol.Export, protocol.Import)
}
