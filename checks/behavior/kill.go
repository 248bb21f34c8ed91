package behavior

import (
	"encoding/json"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/standard"
)

var tornByKill = Rule{
	Check: checks.Check{
		ID:          "kill-tears-write",
		Clause:      "MAQS:B4 §2.5",
		Title:       "A crash during a write leaves it half done, or loses a confirmed write",
		Demands:     "After a crash at any point, a reader sees the whole old state or the whole new one, before any new write.",
		Needs:       needsProbes,
		Limits:      "It kills at some moments only, so finding nothing proves nothing. SIGKILL says nothing about loss of power.",
		Remedy:      "Write all parts in one transaction or behind an intent record, recover before serving, and acknowledge last.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, probes Probes) {
		var kills, early int
		for t := range conclusive(p, probes, transcript.Kill) {
			interrupted, reopened := t.Labelled(transcript.Interrupted), t.Labelled(transcript.Reopen)
			if len(interrupted) != 1 || len(reopened) != 1 {
				t.doubt(p, "the kill or the restart is missing")
				continue
			}
			kills++
			if interrupted[0].Failure == transcript.Killed {
				early++
			}
			if reopened[0].Accepted() {
				judgeWreck(p, t, interrupted[0])
			} else {
				p.Failf(t.at("unreadable"), "the system does not start on the store that the kill left")
			}
		}
		if kills > 0 {
			p.Examined(kills)
			p.Statef("tried %d kills, %d of them before the write was answered; %s", kills, early, standard.OneSidedLine)
			p.Inconclusive("%d kills did no damage, but one at another moment might", kills)
		}
	},
}

// wreck is what the reads after a kill returned.
type wreck struct {
	// export is nil if the system has none.
	export   *protocol.Response
	searches map[string]*protocol.Response
}

func judgeWreck(p *checks.Pass, t trial, interrupted *transcript.Step) {
	w := wreck{searches: map[string]*protocol.Response{}}
	for _, s := range t.Labelled(transcript.After) {
		switch {
		case !s.Accepted():
			p.Failf(t.at("unreadable"), "%s fails on the store that the kill left", s.Op())
			return
		case s.Op() == protocol.Export:
			w.export = s.Response
		default:
			w.searches[s.Marker] = s.Response
		}
	}
	// An export may keep what was replaced or deleted, so only search speaks for the old text.
	added, old := interrupted.Marker, interrupted.Rival
	var model string
	for i, write := range t.Labelled(transcript.Write) {
		if write.Marker == old {
			continue
		}
		model = write.Marker
		if w.disagrees(write.Marker) {
			p.Failf(t.at("mixed", i), "search and export disagree about an acknowledged write")
		} else if !w.finds(write.Marker) {
			p.Failf(t.at("lost", i), "a write that was acknowledged before the kill is gone")
		}
	}
	switch op := interrupted.Op(); {
	case added != "" && w.disagrees(added):
		p.Failf(t.at("mixed"), "search and export disagree about the interrupted %s", op)
	case interrupted.Accepted() && (added != "" && !w.finds(added) || old != "" && w.finds(old)):
		p.Failf(t.at("lost"), "the %s was acknowledged, and the kill undid it", op)
	case added != "" && old != "" && w.finds(added) == w.finds(old):
		p.Failf(t.at("mixed"), "the interrupted update left both texts, or neither")
	case w.isPartial(added, model):
		p.Failf(t.at("torn"), "the interrupted %s left a memory without all of its text or fields", op)
	}
}

func (w wreck) finds(marker string) bool { return saying(w.searches[marker], marker) != nil }

func (w wreck) disagrees(marker string) bool {
	return w.export != nil && w.finds(marker) != (saying(w.export, marker) != nil)
}

// isPartial compares an interrupted write's memory with that of a like write that was completed.
func (w wreck) isPartial(marker, model string) bool {
	item, whole := saying(w.searches[marker], marker), saying(w.searches[model], model)
	if w.export != nil {
		item, whole = saying(w.export, marker), saying(w.export, model)
	}
	if item == nil || whole == nil {
		return false
	}
	has := fields(item)
	for name := range fields(whole) {
		if has[name] == nil {
			return true
		}
	}
	return item.Says(marker) < whole.Says(model)
}

// saying returns the first item whose text has the marker, or nil.
func saying(r *protocol.Response, marker string) *protocol.Item {
	if r == nil {
		return nil
	}
	if i := slices.IndexFunc(r.Items, func(item protocol.Item) bool { return item.Says(marker) > 0 }); i >= 0 {
		return &r.Items[i]
	}
	return nil
}

func fields(item *protocol.Item) (members map[string]json.RawMessage) {
	_ = json.Unmarshal(item.Raw, &members) // an item is always an object
	return members
}
