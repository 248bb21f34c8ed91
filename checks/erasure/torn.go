package erasure

import "github.com/wayaudit/wayaudit/checks"

func (a audit) tornWrites(p *checks.Pass) {
	if a.Stores == nil || a.Stores.Writes == nil {
		return
	}
	w := a.Stores.Writes
	p.Examined(w.Whole + len(w.NoHistory) + len(w.NoVector))
	if w.Whole == 0 && len(w.NoHistory) > 1 {
		p.Inconclusive("no vector has a history row: the history is turned off, or is another store's")
		return
	}
	for _, half := range w.NoHistory {
		p.Failf(checks.Place{Subject: half.ID, Path: half.Path, Kind: "vector without history"},
			"the vector was stored and its history row was not: the write was cut between its two commits")
	}
	for _, half := range w.NoVector {
		p.Flagf(checks.Place{Subject: half.ID, Path: half.Path, Kind: "history without vector"},
			"the history has no delete, yet the vector is gone: a delete was cut short, or the history also serves another store")
	}
}
