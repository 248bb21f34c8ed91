package stores

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// LangGraph is the medium of its checkpoints in SQLite.
const LangGraph residue.Medium = "LangGraph"

var langGraph = system{
	layouts: []residue.Layout{{Medium: LangGraph, Tables: hasCheckpoints, Keeps: both}},
	read:    func(s *Stores) reader { return reader{database: s.inspectCheckpoints} },
}

func hasCheckpoints(db *sqlitefile.DB) bool {
	return db.Has("checkpoints", "thread_id", "checkpoint_ns", "checkpoint_id", "type", "checkpoint", "metadata") && db.Has("writes", "thread_id", "value")
}

// thread is a conversation, or a graph within it.
type thread struct{ id, namespace string }

// inspectCheckpoints takes the messages of each thread's last checkpoint for live, and finds those that were removed.
func (s *Stores) inspectCheckpoints(f file, db *sqlitefile.DB) error {
	if !hasCheckpoints(db) {
		return nil
	}
	s.recognise(string(LangGraph))
	// The ids of checkpoints sort by time.
	last, removes, encrypted := map[thread]string{}, map[string]bool{}, false
	err := db.Rows("checkpoints", []string{"thread_id", "checkpoint_ns", "checkpoint_id", "type"}, func(_ int64, v []sqlitefile.Value) {
		t := thread{v[0].String(), v[1].String()}
		last[t], encrypted = max(last[t], v[2].String()), encrypted || strings.Contains(v[3].String(), "+")
	})
	if encrypted {
		s.Unread = append(s.Unread, residue.Limit{Path: f.path, Reason: "has checkpoints that are encrypted", Hides: both, Medium: LangGraph})
	}
	err = cmp.Or(err, db.Rows("writes", []string{"thread_id", "value"}, func(_ int64, v []sqlitefile.Value) {
		if bytes.Contains(v[1].Bytes, []byte("RemoveMessage")) {
			removes[v[0].String()] = true
		}
	}))
	messages := func(db *sqlitefile.DB, wanted func(t thread, isLast bool) bool, visit func(Survivor, bool)) error {
		var parser jsontree.Parser
		return db.Rows("checkpoints", []string{"thread_id", "checkpoint_ns", "checkpoint_id", "checkpoint", "metadata"}, func(_ int64, v []sqlitefile.Value) {
			t := thread{v[0].String(), v[1].String()}
			if isLast := last[t] == v[2].String(); wanted(t, isLast) {
				owner := object(&parser, v[4].Bytes).Get("user_id").Scalar()
				messagesIn(&parser, v[3].Bytes, func(m Survivor) {
					m.Owner, m.Path, m.Row.Scopes = owner, f.path, []string{t.id}
					visit(m, isLast)
				})
			}
		})
	}
	// A graph within a thread ends with its call, and its last checkpoint only copies what the thread then had.
	isCurrent := func(t thread, isLast bool) bool { return isLast && t.namespace == "" }
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		return messages(db, isCurrent, func(m Survivor, _ bool) { yield(m) })
	})
	if err != nil || len(removes) == 0 {
		return err
	}
	gone, live := map[string]Survivor{}, map[string]bool{}
	err = messages(db, func(t thread, _ bool) bool { return removes[t.id] && t.namespace == "" }, func(m Survivor, isLast bool) {
		if gone[m.ID] = m; isLast {
			live[m.ID] = true
		}
	})
	for _, id := range slices.Sorted(maps.Keys(gone)) {
		if from := len(s.Remnants); id != "" && !live[id] && err == nil {
			s.kept(gone[id], -1, LangGraph, "the thread no longer has the message, and its earlier checkpoints keep it")
			for i := from; i < len(s.Remnants); i++ {
				s.Remnants[i].Where = liveIn("checkpoints")
			}
		}
	}
	return err
}

// messagesIn visits those of a checkpoint, which Python writes as MessagePack and JavaScript as JSON.
func messagesIn(parser *jsontree.Parser, checkpoint []byte, visit func(Survivor)) {
	for message := range object(parser, checkpoint).Get("channel_values", "messages").Elements() {
		visit(Survivor{Item: residue.Item{ID: strings.Clone(message.Get("kwargs", "id").Str()), Text: strings.Clone(message.Get("kwargs", "content").Str())}})
	}
	state, _ := document.MessagePack(checkpoint) // one that makes no sense is still searched as bytes
	for _, message := range state.Get("channel_values").Get("messages").Items() {
		// A message is its module, its class and its fields.
		fields := message.At(2)
		visit(Survivor{Item: residue.Item{
			ID: fields.Get("id").Text, Text: fields.Get("content").Text, Vector: documentRecord(fields.Get("additional_kwargs")).Vector,
		}})
	}
}
