package probe

import (
	"errors"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// quarry is the memory that a scan looks for, and those whose bytes must not be taken for its own.
type quarry struct {
	marker    string
	item      residue.Item
	survivors []residue.Item
}

func narrow(vector []float64) (narrowed []float32) {
	for _, component := range vector {
		narrowed = append(narrowed, float32(component))
	}
	return narrowed
}

// scan stops the instance, so that what it holds back reaches the disk, and
// searches its store, home and temporary folders for a fact.
func (t *trial) scan(role transcript.Role, label transcript.Label, q quarry) {
	if t.stopped {
		return
	}
	t.stop(grace)
	s := &step{Role: role, Label: label, Marker: q.marker}
	var err error
	if s.Scan, err = t.search(q); err != nil {
		err = failure(transcript.Unreadable)
	}
	t.record(s, nil, err)
}

func (t *trial) search(q quarry) (*transcript.Scan, error) {
	ledger := evidence.NewLedger(t.ctx)
	defer ledger.Close()
	source, err := ledger.Disk("store", ".", t.dir)
	if err != nil {
		return nil, err
	}
	scanner := residue.NewScanner([]residue.Item{q.item}, stores.Layouts(), erasure.Thresholds())
	for _, survivor := range q.survivors {
		scanner.Survivor(survivor)
	}
	result, err := scanner.Scan(t.ctx, source)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(result.Limits, func(l residue.Limit) bool { return l.Unread }) {
		return nil, errors.New("a file could not be read")
	}
	scan := &transcript.Scan{Hits: []transcript.Hit{}}
	for _, hit := range result.Hits {
		if !hit.Trace {
			scan.Hits = append(scan.Hits, transcript.Hit{
				File: hit.Path, Offset: hit.Offset, Kind: string(hit.Kind), Encoding: strings.Join(hit.Encodings, ", "),
			})
		}
	}
	// Only a known system's files count, since HOME also fills with caches that look random.
	if len(scan.Hits) == 0 && slices.ContainsFunc(result.Limits, func(l residue.Limit) bool {
		return l.Medium != residue.File && slices.ContainsFunc(l.Hides, q.item.Has)
	}) {
		return nil, errors.New("a file could not be decoded")
	}
	return scan, nil
}
