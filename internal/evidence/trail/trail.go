// Package trail keeps what ties a system's logs to its records: which record
// an entry names, and which chat a record or an operation belongs to.
package trail

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// Trail is filled by the pass over the export and the pass over the logs.
type Trail struct {
	Records []Record
	// Operations lists the reads and writes of memory that belong to a chat or a request.
	Operations []Operation
	// Temporary holds the chats and requests that the logs mark as temporary, and Marks counts the entries that do.
	Temporary map[Chat]bool
	Marks     int
	// Entries counts the entries of the logs that have keys.
	Entries int

	// events are by the hash of the id of the record that they name.
	events map[uint64]Events
	// periods are by owner.
	periods map[uint64][]Period
}

// New returns an empty trail.
func New() *Trail {
	return &Trail{Temporary: map[Chat]bool{}, events: map[uint64]Events{}, periods: map[uint64][]Period{}}
}

// Chat is the hash of the id of a conversation or a request. It is zero for none.
type Chat uint64

func chatOf(id string) Chat {
	if strings.Trim(id, "0") == "" { // OpenTelemetry writes zeros outside a trace
		return 0
	}
	return Chat(xxh3.HashString(id))
}

// Record is what is kept of a record.
type Record struct {
	ID, Path string
	Line     int
	// Created and Revised are zero where the record does not give them to the second.
	Created, Revised time.Time
	Revision         int
	// Chats are its source and its sessions.
	Chats []Chat
	owner uint64
}

// Operation is an entry of a log that reads or writes memory.
type Operation struct {
	Path                  string
	Line                  int
	Conversation, Request Chat
	Writes                bool
}

// Events sums up the entries that log a change to one record.
type Events struct {
	Count int
	Last  time.Time
}

// Period is the time that one log covers.
type Period struct {
	Path        string
	First, Last time.Time
	// Whole is set for a dump of MemoryOps' table, in which every change must have its row.
	Whole bool
}

// everyone is the owner of the period of a log that is not kept for each user.
const everyone = 0

func ownerOf(tenant, user string) uint64 { return xxh3.HashStringSeed(user, xxh3.HashString(tenant)) }

// ObserveExport is the observer of the pass over the export.
func (t *Trail) ObserveExport() export.Visitor {
	var records []Record
	return export.Visitor{
		Record: func(rec *export.Record) {
			r := Record{
				ID: strings.Clone(rec.ID), Path: rec.Path, Line: rec.Line, Revised: rec.RevisedAt(), Revision: int(rec.Revision.Value),
				Chats: []Chat{chatOf(rec.Source.Ref)}, owner: ownerOf(rec.Tenant, rec.SubjectID),
			}
			if !rec.CreatedAt.DateOnly {
				r.Created = rec.CreatedAt.Time
			}
			for _, source := range rec.Sources {
				r.Chats = append(r.Chats, chatOf(source.SessionID))
			}
			records = append(records, r)
		},
		Merge: func() { t.Records = append(t.Records, records...) },
	}
}

// ObserveLog is the observer of the pass over the logs.
func (t *Trail) ObserveLog() (visit func(*telemetry.Entry), merge func()) {
	batch, acts := New(), map[string]act{}
	return func(e *telemetry.Entry) { batch.add(e, acts) }, func() {
		t.Operations, t.Marks, t.Entries = append(t.Operations, batch.Operations...), t.Marks+batch.Marks, t.Entries+batch.Entries
		for chat := range batch.Temporary {
			t.Temporary[chat] = true
		}
		for id, events := range batch.events {
			t.addEvents(id, events)
		}
		for owner, periods := range batch.periods {
			for _, period := range periods {
				t.extend(owner, period)
			}
		}
	}
}

func (t *Trail) add(e *telemetry.Entry, acts map[string]act) {
	if len(e.Attributes) == 0 {
		return
	}
	t.Entries++
	name := cmp.Or(e.Text(telemetry.Operation), e.Event, e.Text(telemetry.Action))
	does, known := acts[name]
	if !known {
		does = actOf(name)
		acts[name] = does
	}
	if e.Text(telemetry.Decision) == "SAVE" {
		does = writes
	}
	temporary := name == telemetry.TemporaryChat || e.Event == telemetry.TemporaryChat || e.Text(telemetry.Temporary) == "true"
	if temporary || does != neither {
		conversation, request := chatOf(e.Text(telemetry.Conversation)), chatOf(cmp.Or(e.TraceID, e.Text(telemetry.Request)))
		if temporary && conversation+request != 0 {
			t.Temporary[conversation], t.Temporary[request], t.Marks = true, true, t.Marks+1
			delete(t.Temporary, 0)
		}
		if does != neither && conversation+request != 0 {
			t.Operations = append(t.Operations, Operation{e.Path, e.Line, conversation, request, does == writes})
		}
	}
	t.addChange(e, does)
}

// addChange notes an entry that logs a change to the record which it names.
// MemoryOps names a record only for a change, and each of its rows extends its user's period.
func (t *Trail) addChange(e *telemetry.Entry, does act) {
	isRow, id := e.Format == telemetry.MemoryOps, e.Text(telemetry.RecordID)
	if !isRow && (id == "" || does != writes) {
		return
	}
	at, timed := e.Time()
	if id != "" {
		t.addEvents(xxh3.HashString(id), Events{1, at})
	}
	switch {
	case timed && isRow:
		t.extend(ownerOf(e.Doc.Get("tenant_id").Scalar(), e.Doc.Get("user_id").Scalar()), Period{e.Path, at, at, e.Doc.Has("entry_hash")})
	case timed:
		t.extend(everyone, Period{e.Path, at, at, false})
	}
}

func (t *Trail) addEvents(id uint64, more Events) {
	events := t.events[id]
	t.events[id] = Events{events.Count + more.Count, latest(events.Last, more.Last)}
}

func (t *Trail) extend(owner uint64, more Period) {
	periods := t.periods[owner]
	if n := len(periods); n == 0 || periods[n-1].Path != more.Path {
		t.periods[owner] = append(periods, more)
	} else if period := &periods[n-1]; more.First.Before(period.First) {
		period.First, period.Last = more.First, latest(period.Last, more.Last)
	} else {
		period.Last = latest(period.Last, more.Last)
	}
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// EventsOf returns what the logs have of a record's changes.
func (t *Trail) EventsOf(r *Record) Events { return t.events[xxh3.HashString(r.ID)] }

// Covering returns a log that would have a change made to the record at this time, or nil.
func (t *Trail) Covering(r *Record, at time.Time) *Period {
	for _, periods := range [...][]Period{t.periods[r.owner], t.periods[everyone]} {
		if i := slices.IndexFunc(periods, func(p Period) bool { return at.After(p.First) && !at.After(p.Last) }); i >= 0 {
			return &periods[i]
		}
	}
	return nil
}
