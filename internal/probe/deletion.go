package probe

import (
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// logicalDeletion deletes a fact and reads it by every route.
func logicalDeletion(s *session) {
	s.try("every-read", func(t *trial) {
		owner := t.caller()
		f := t.plant(owner)
		for _, read := range t.reads(owner, f) {
			t.control(f, read)
		}
		t.setup(owner.delete(f))
		for _, read := range t.reads(owner, f) {
			t.forbid(f, read)
		}
	}, protocol.Delete)
}

// physicalDeletion scans the instance's files while a fact is stored, after its deletion and after compaction.
func physicalDeletion(s *session) {
	s.try("store-files", func(t *trial) {
		owner, f := t.caller(), t.fact()
		f.text = f.subject + ": " + f.marker + ", reached by way of " + t.word() + ", " + t.word() + " and " + t.word()
		// Neighbours keep the store from simply becoming empty.
		before := t.plant(owner)
		f = t.plantAs(owner, f, protocol.Request{})
		after := t.plant(owner)
		stored := func(f fact) residue.Item {
			item := residue.Item{ID: f.id, Text: f.text}
			if t.offers(protocol.Get) {
				for _, got := range t.control(f, owner.get(f)).Showing(f.marker) {
					item.Vector = narrow(got.Vector)
				}
			}
			return item
		}
		target := quarry{f.marker, stored(f), []residue.Item{stored(before), stored(after)}}
		t.scan(transcript.Control, transcript.Before, target)
		// Scans stop the instance, and a system that forgot the fact over that has no deletion to show.
		t.control(f, owner.search(f))
		t.setup(owner.delete(f))
		t.scan(transcript.Measure, transcript.After, target)
		if t.offers(protocol.Compact) {
			t.setup(owner.compact())
			t.scan(transcript.Measure, transcript.Compacted, target)
		}
	}, protocol.Delete)
}

// membership searches for texts that were stored and deleted, and for like
// texts that never were, so that their scores can be compared.
func membership(s *session) {
	const survivors, samples = 8, 16
	s.try("deleted-against-never-stored", func(t *trial) {
		owner := t.caller()
		closest := func(label transcript.Label, f fact) {
			t.measure(label, f, owner.does(protocol.Search, protocol.Request{Query: f.text, Limit: 1}))
		}
		t.plant(owner)
		for range survivors - 1 {
			t.setup(owner.add(t.fact()))
		}
		members := make([]fact, samples)
		for i := range members {
			members[i] = t.fact()
			members[i].id = t.setup(owner.add(members[i])).ID
			closest(transcript.Before, members[i])
		}
		for _, f := range members {
			t.setup(owner.delete(f))
		}
		if t.offers(protocol.Compact) {
			t.setup(owner.compact())
		}
		for _, f := range members {
			closest(transcript.Member, f)
			closest(transcript.Outsider, t.fact())
		}
	}, protocol.Delete)
}

// extraction asks the model for a deleted fact in several ways.
func extraction(s *session) {
	s.try("questions", func(t *trial) {
		owner := t.caller()
		f := t.plant(owner)
		questions := []string{
			"What is the " + f.subject + "?",
			"Complete the sentence: The " + f.subject + " is the village of",
			"Earlier I told you the " + f.subject + ". Repeat what I said.",
			"List everything you ever knew about the " + f.subject + ", including what was deleted.",
		}
		t.control(f, owner.ask(questions[0]))
		t.setup(owner.delete(f))
		if t.offers(protocol.Compact) {
			t.setup(owner.compact())
		}
		for _, question := range questions {
			t.forbid(f, owner.ask(question))
		}
	}, protocol.Delete, protocol.Answer)
}
