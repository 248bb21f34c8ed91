package telemetry

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/csvtable"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// headSize is how much of a file decides its format.
const headSize = 1 << 20

// layout is how to cut a file into items.
type layout struct {
	format Format
	// json is set if the file starts as JSON, and so may spread an item over many lines.
	json bool
	// lists are the arrays to open up in a document that may be too large to hold.
	lists []string
	// table is set for a file of CSV.
	table *csvtable.Table
}

// ErrBinary is the error for a file that is no log of any known format.
var ErrBinary = errors.New("not text; give OTLP as JSON and not as protobuf, and unpack any archive but gzip")

func recognise(head []byte, only Format) (layout, error) {
	untrimmed := head
	if head = bytes.TrimSpace(head); len(head) == 0 {
		return layout{format: cmp.Or(only, "empty")}, nil
	}
	if isBinary(head) {
		return layout{}, ErrBinary
	}
	l := layout{format: Text, json: startsAsJSON(head)}
	if !l.json {
		l.table = findAuditTable(untrimmed)
		head = objectLines(head)
	}
	samples := jsonstream.New(bytes.NewReader(head)).Samples()
	switch has := func(test func(jsontree.Value) bool) bool { return slices.ContainsFunc(samples, test) }; {
	case l.table != nil:
		l.format = MemoryOps
	case len(head) == 0:
	case has(isOTLP):
		l.format = OTLP
		if first, _, more := bytes.Cut(head, []byte("\n")); head[0] == '{' && (!more || len(first) <= len("{\r")) && !samples[0].Has("trace") {
			l.lists = resourceLists
		}
	case only == Contexts && has(hasKey("blocks")), only == Queries && has(hasKey("query_id")):
		l.format = only
	case has(isAuditRow):
		l.format = MemoryOps
	case has(isAuditView):
		l.format = MemoryOpsView
	case l.json && len(samples) > 0 && len(auditLists(samples[0])) > 0:
		l.format, l.lists = MemoryOps, auditLists(samples[0])
	case has(signing.IsTombstoneLine):
		l.format = Tombstone
	case has(isDeletionReceipt):
		l.format = TombstoneReceipt
	case has(isContext):
		l.format = Contexts
	case has(isQuery):
		l.format = Queries
	default:
		l.format = JSONLines
	}
	if only != "" && l.format != only {
		return layout{}, fmt.Errorf("this is %s, where %s is expected; docs/reference/contexts.md has the formats", l.format, only)
	}
	return l, nil
}

func hasKey(key string) func(jsontree.Value) bool {
	return func(v jsontree.Value) bool { return v.Has(key) }
}

// isDeletionReceipt knows a receipt of the Tombstone program outside its ledger.
func isDeletionReceipt(v jsontree.Value) bool { return v.Has("receipt_id", "statuses", "journal_head") }

func isContext(v jsontree.Value) bool { return v.Has("context_id", "blocks") }

func isQuery(v jsontree.Value) bool {
	return v.Has("query_id") && (v.Has("layer") || v.Has("expected", "answer")) && !v.Has("event")
}

// isBinary reports whether control characters are common. A file that was
// truncated under its writer starts with zeros, and is still text.
func isBinary(head []byte) bool {
	const sample, oneIn = 4096, 50
	head = bytes.TrimLeft(head, "\x00")
	head = head[:min(len(head), sample)]
	controls := 0
	for _, c := range head {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != '\x1b' {
			controls++
		}
	}
	return controls*oneIn > len(head)
}

// startsAsJSON tells an object, or an array of them, from a text such as "[INFO] started".
func startsAsJSON(head []byte) bool {
	if rest, ok := bytes.CutPrefix(head, []byte("[")); ok {
		if head = bytes.TrimSpace(rest); string(head) == "]" {
			return true
		}
	}
	rest, ok := bytes.CutPrefix(head, []byte("{"))
	rest = bytes.TrimSpace(rest)
	return ok && (len(rest) == 0 || rest[0] == '"' || rest[0] == '}')
}

// objectLines returns the lines that start as JSON, if at least half of all do:
// such a file is JSON Lines behind a banner or a torn line.
func objectLines(head []byte) (objects []byte) {
	balance := 0
	for line := range bytes.Lines(head) {
		if line = bytes.TrimLeft(line, " "); bytes.HasPrefix(line, []byte(`{"`)) { // psql indents its rows
			objects, balance = append(objects, line...), balance+1
		} else if len(bytes.TrimSpace(line)) > 0 {
			balance--
		}
	}
	if balance < 0 {
		return nil
	}
	return objects
}
