package export

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/csvtable"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

var errUnknown = errors.New("not a known export format")

// notAnExport names a document that is easily taken for an export and holds no list of memories.
func notAnExport(v jsontree.Value) error {
	item := v
	if results := v.Get("results"); results.Exists() {
		item = results.First()
	}
	var what, next string
	switch {
	case isWayBundle(v):
		what, next = "a bundle around Way records, and no bundle format is supported", "supply the records themselves, as an array or as JSON Lines"
	case declaresWay(v):
		return nil
	case item.Has("id", "event") && (item.Has("memory") || item.Has("data")) || item.Has("id", "memory") && item.Get("metadata").Has("event") && item.Len() == 3:
		what, next = "the result of mem0's add, not a listing", "supply the result of get_all"
	case isMem0History(item) || isMem0History(firstMember(v).First()):
		what, next = "mem0's history, not a listing", "supply the result of get_all, and give the history to --store"
	case v.Has("oamp_agent_id"):
		what, next = "an OAMP grant, which holds no memories", "supply a knowledge_store"
	case v.Has("oamp_version") && !v.Has("type") && !v.Has("entries") && !v.Has("content"):
		what, next = "an OAMP capabilities document, which holds no memories", "supply a knowledge_store"
	case v.Has("oamp_version") && !slices.Contains([]string{"1.0", "1.1", "1.2", "1.3"}, majorMinor(v.Get("oamp_version").Str())):
		what, next = "OAMP of a version other than 1.0 to 1.3", "export it in one of those"
	case v.Get("ids").First().Kind() == jsontree.Array:
		what, next = "the result of a Chroma query, not a listing", "supply the result of get"
	case v.Has("configuration_json", "tenant"):
		what, next = "the description of a Chroma collection", "supply the result of get"
	case v.Has("tenant_id", "action", "reason") || v.Has("bundle_hash", "events") || v.Has("proven", "checks") || v.Has("content_preview", "audit_timeline"):
		what, next = "audit evidence of MemoryOps, not a listing", "supply the result of GET /api/memories"
	case v.Has("traceId", "sourceHash") || v.Has("last_updated", "entries"):
		what, next = "one file of an Engram store", "name the store's folder"
	case v.Get("deleted").Kind() == jsontree.Array && v.Get("deleted").First().Has("text"):
		what, next = "a list of deleted items", "give it to --deleted"
	default:
		return nil
	}
	return fmt.Errorf("this is %s; %s", what, next)
}

func isWayBundle(v jsontree.Value) bool {
	return !v.Has("content") && !isTombstone(v) && len(arraysIn(v, declaresWay)) > 0
}

func isMem0History(v jsontree.Value) bool {
	return v.Has("memory_id") && (v.Has("old_memory") || v.Has("previous_value"))
}

func firstMember(v jsontree.Value) jsontree.Value {
	for _, member := range v.Members() {
		return member
	}
	return jsontree.Value{}
}

func majorMinor(version string) string {
	parts := strings.SplitN(version, ".", 3)
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// explain says why a file was not recognised, and what to do about it.
func (rd Reader) explain(head []byte, samples []jsontree.Value) error {
	start := bytes.TrimSpace(head)
	switch {
	case len(start) == 0:
		return fmt.Errorf("its first %d MiB are blank; supply the export itself", len(head)>>20)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return errors.New("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	case len(head) > 3 && (head[0] == 0) != (head[1] == 0) && (head[2] == 0) != (head[3] == 0):
		return errors.New("this looks like UTF-16 without a byte-order mark; save it as UTF-8")
	case bytes.IndexByte(head, 0) >= 0:
		return errors.New("this is not text; supply the memories as JSON, JSON Lines or CSV, and give a store's own files to --store")
	case start[0] != '{' && start[0] != '[' && isEngramText(head):
		return errEngramText
	case start[0] != '{' && start[0] != '[':
		return rd.explainText(head)
	}
	s := surveyJSON(samples)
	if fault := firstFault(head); fault != nil && (s.guess("content") == "" || len(head) < 1<<20) {
		return fmt.Errorf("%w; too little before it is intact to tell the format", fault)
	}
	return rd.unknown(s)
}

func (rd Reader) explainText(head []byte) error {
	var best csvtable.Table
	for _, t := range csvtable.Candidates(head) {
		t.Header = slices.DeleteFunc(t.Header, func(name string) bool { return name == "" })
		if len(t.Header) > max(1, len(best.Header)) && !slices.ContainsFunc(t.Header, isUnsafeKey) {
			best = t
		}
	}
	if s := surveyTable(best); s.mayBeProse() {
		return fmt.Errorf("%w; its first row may be a memory and no header, so it is not shown\n"+
			"Give the table a header row, and name the column of the text in wayaudit.yaml or a file given to --config:\n\nmapping:\n  content: COLUMN", errUnknown)
	} else if best.Header != nil {
		return rd.unknown(s)
	}
	line := 1 + bytes.Count(head[:len(head)-len(bytes.TrimLeft(head, " \t\r\n"))], []byte("\n"))
	return fmt.Errorf("line %d: neither JSON nor CSV with a header row; supply the memories alone, with no text before them, or name a Markdown file, which ends in .md", line)
}

// firstFault returns the damage in a file's first item, if there is any in head.
func firstFault(head []byte) (fault *jsonstream.Fault) {
	errSeen := errors.New("seen")
	_ = jsonstream.New(bytes.NewReader(head)).Split(nil, func(item jsonstream.Item) error {
		if !isCopyText(item.Raw) {
			_, fault = item.Parse(new(jsontree.Parser))
		}
		return errSeen
	})
	if fault != nil && fault.Problem == jsontree.Torn && len(head) >= 1<<20 {
		return nil // it may be head that ends, not the file
	}
	return fault
}

func (rd Reader) unknown(s survey) error {
	if len(s.keys) == 0 {
		return fmt.Errorf("%w: it holds no object with keys; supply one object for each memory", errUnknown)
	}
	problem := errUnknown
	if rd.mapping != nil {
		problem = fmt.Errorf("%w, and no item has the key %q that the mapping names as content", errUnknown, rd.mapping.content)
	}
	return fmt.Errorf("%w; the keys seen are %s\nTo audit it, say where its fields are, in wayaudit.yaml or a file given to --config. Start from:\n\n%s",
		problem, listKeys(s.keys), s.starter())
}
