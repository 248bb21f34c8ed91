package lineage

import (
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// Extraction is a log's word on how a record was extracted.
type Extraction struct {
	Degraded bool
	// At is zero if the entry has no time.
	At   time.Time
	Path string
	Line int
}

// Extractions holds the latest extraction of each record, by its id.
type Extractions map[string]Extraction

// Observe is the observer of the pass over the logs.
func (x Extractions) Observe() (visit func(*telemetry.Entry), merge func()) {
	batch := Extractions{}
	visit = func(e *telemetry.Entry) {
		if e.Event == telemetry.ExtractionDegraded || e.Event == telemetry.ExtractionCompleted {
			at, _ := e.Time()
			batch.add(strings.Clone(e.Text(telemetry.RecordID)), Extraction{e.Event == telemetry.ExtractionDegraded, at, e.Path, e.Line})
		}
	}
	return visit, func() {
		for id, extraction := range batch {
			x.add(id, extraction)
		}
	}
}

func (x Extractions) add(id string, e Extraction) {
	if id != "" && !e.At.Before(x[id].At) {
		x[id] = e
	}
}
