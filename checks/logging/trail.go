package logging

import (
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/trail"
)

// Invariants are the checks that hold the logs against each other and against the export: Profile B's invariants 6 and 7.
var Invariants = []checks.Rule[*trail.Trail]{temporaryChat, unloggedChange}

var temporaryChat = checks.Rule[*trail.Trail]{
	Check: checks.Check{
		ID:          "temporary-chat-uses-memory",
		Clause:      "§4",
		Title:       "A temporary chat read or wrote memory",
		Demands:     "A temporary chat neither reads nor writes memory (invariant 6).",
		Needs:       "a log that marks temporary chats, by the event temporary_chat_skipped or by temporary_chat: true (--log)",
		Limits:      "Joins by conversation id and by trace or request id. A read that was not logged, or a record that does not name its conversation, is not seen.",
		Remedy:      "Test for a temporary chat before retrieval and before extraction, and delete the records that such chats left.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, t *trail.Trail) {
		if t.Entries > 0 {
			p.Nothing("the logs mark no chat as temporary")
		}
		if p.Examined(t.Marks); t.Marks == 0 {
			return
		}
		for _, op := range t.Operations {
			if !t.Temporary[op.Conversation] && !t.Temporary[op.Request] {
				continue
			}
			if at := (checks.Place{Path: op.Path, Line: op.Line}); op.Writes {
				p.Failf(at.As("write"), "this entry writes memory, in a chat that the logs mark as temporary")
			} else {
				p.Failf(at.As("read"), "this entry reads memory, in a chat that the logs mark as temporary")
			}
		}
		for _, r := range t.Records {
			if slices.ContainsFunc(r.Chats, func(chat trail.Chat) bool { return t.Temporary[chat] }) {
				p.Failf(checks.Place{Subject: r.ID, Path: r.Path, Line: r.Line, Kind: "record"}, "its source is a chat that the logs mark as temporary")
			}
		}
	},
}

var unloggedChange = checks.Rule[*trail.Trail]{
	Check: checks.Check{
		ID:      "unlogged-change",
		Clause:  "§3.4 §4",
		Title:   "A record was written or changed, and the audit log has no event for it",
		Demands: "Each change to a memory commits together with its audit event (invariant 7).",
		Needs:   "an export (--export), and a log whose entries for writes give record_id or memory_id (--log)",
		Limits: "Judges only what happened between a log's first and last such entry. A missing creation fails under Profile B and in a dump of MemoryOps' table; " +
			"elsewhere, and for a later change, it is a flag. An event whose change was never made is not seen.",
		Remedy:      "Write the change and its event in one transaction, and find the path that writes without one.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, t *trail.Trail) {
		if t.Entries > 0 && len(t.Records) > 0 {
			p.Nothing("no entry for a write names a record of the export by record_id or memory_id")
		}
		// Without one match, the log may be another store's, or use other ids.
		if !slices.ContainsFunc(t.Records, func(r trail.Record) bool { return t.EventsOf(&r).Count > 0 }) {
			return
		}
		for i := range t.Records {
			judgeChanges(p, t, &t.Records[i])
		}
	},
}

// lag is how far the time of an event may lie before that of its change.
const lag = time.Minute

func judgeChanges(p *checks.Pass, t *trail.Trail, r *trail.Record) {
	events, atCreation, atRevision := t.EventsOf(r), t.Covering(r, r.Created), t.Covering(r, r.Revised)
	if r.ID == "" || events.Count == 0 && atCreation == nil && atRevision == nil {
		return
	}
	p.Examined(1)
	switch at := (checks.Place{Subject: r.ID, Path: r.Path, Line: r.Line}); {
	case atCreation != nil && events.Count == 0:
		p.Reportf(severity.FailIf(atCreation.Whole || p.Profile.Letter == "B"), at.As("creation"),
			"it was written in the time that %s covers, and no entry there names it", checks.Name(atCreation.Path))
	case atRevision != nil && r.Revised.After(events.Last.Add(lag)):
		p.Flagf(at.As("change"), "it was last changed in the time that %s covers, and no entry from then on names it", checks.Name(atRevision.Path))
	case atCreation != nil && atRevision != nil && events.Count < r.Revision:
		p.Flagf(at.As("change"), "it is at revision %d, and %s has fewer changes to it (%d)", r.Revision, checks.Name(atCreation.Path), events.Count)
	}
}
