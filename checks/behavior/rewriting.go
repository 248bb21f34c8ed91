package behavior

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

const needsLaterProbes = "a transcript of wayaudit probe --standard 0.4 (--probes)"

var updateNotIndexed = Rule{
	Check: checks.Check{
		ID:          "update-not-indexed",
		Clause:      "MAQS:C4 §2.5",
		Title:       "After an update, search goes by the old text",
		Demands:     "Once an update is acknowledged, search finds the memory by its new text and never returns the old one.",
		Needs:       needsLaterProbes,
		Limits:      "Searches at once, so an adapter must wait for an index that is updated in the background. A keyword search beside the vectors can hide a stale one.",
		Remedy:      "Embed the text again, and replace it in every index and cache, before the update is acknowledged.",
		Criticality: checks.Critical,
		Profiles:    "AB",
		Edition:     "0.4",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Update) {
			if copies, ok := t.copies(p, transcript.Before); ok && copies > 0 {
				p.Failf(t.at("old text"), "search still returns the text that the update replaced")
			}
			if copies, ok := t.copies(p, transcript.After); ok && copies == 0 {
				p.Failf(t.at("new text"), "a search for the new text does not find the memory, as when it keeps its old vector")
			}
		}
	},
}

var writePathDuplicates = Rule{
	Check: checks.Check{
		ID:          "write-path-duplicates",
		Clause:      "MAQS:B1 §2.2",
		Title:       "A retry or an import stores an event again",
		Demands:     "An event that is added, retried and imported is one record.",
		Needs:       needsLaterProbes,
		Limits:      "Tries the two paths that the protocol has, and counts the copies that search returns. Refusing the repeat passes.",
		Remedy:      "Derive one key from the event, and look it up on every path that writes.",
		Criticality: checks.Critical,
		Profiles:    "AB",
		Edition:     "0.4",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.WritePaths) {
			if copies, ok := t.copies(p, transcript.After); ok && copies != 1 {
				p.Failf(t.at("copies"), "after the event was sent again, search returns %d records of it", copies)
			}
		}
	},
}

// copies examines a search, and counts the items whose own text has its marker. An item's history may keep an old text.
func (t trial) copies(p *checks.Pass, label transcript.Label) (n int, answered bool) {
	search, ok := t.one(p, label)
	if ok && !search.Accepted() {
		t.doubt(p, "the system refused a search")
	}
	if !ok || !search.Accepted() {
		return 0, false
	}
	p.Examined(1)
	for _, item := range search.Response.Items {
		n += min(1, item.Says(search.Marker))
	}
	return n, true
}
