// Package receipt reads deletion receipts: tombstones, the entries of a deletion
// log, and the ledger of the program that is also called Tombstone.
package receipt

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Receipt is the proof of one deletion. It is valid only during the call that delivers it.
type Receipt struct {
	Path string
	Line int
	// InExport is set for a tombstone that stands among the export's records.
	InExport bool
	// Doc is the whole item, and Log the object in it that has request_id and layer_counts.
	Doc, Log        jsontree.Value
	Prev, Signature jsontree.Value
	// Erasure is set for a receipt of the Tombstone program, and Ledger for a
	// line of its ledger. A line that holds no receipt has no Doc.
	Erasure *Erasure
	Ledger  *LedgerLine
}

// Of reads an item as a tombstone if it has that shape, and otherwise as a flat entry.
func Of(path string, line int, doc jsontree.Value) *Receipt {
	seal, log := doc, doc
	if doc.Has("preserved") {
		seal = doc.Get("preserved")
	}
	if seal.Has("deletion_log") {
		log = seal.Get("deletion_log")
	}
	r := &Receipt{Path: path, Line: line, Doc: doc, Log: log, Prev: seal.Get("hash_chain_prev"), Signature: seal.Get("ed25519_signature")}
	if !r.Signature.Exists() {
		r.Signature = seal.Get("signature") // the name in the standard's note to §2.1
	}
	return r
}

// Request returns the id of the deletion request.
func (r *Receipt) Request() string {
	if r.Erasure != nil {
		return cmp.Or(r.Erasure.Trace, r.Erasure.ID)
	}
	return r.Log.Get("request_id").Scalar()
}

// Subject returns the id of the deleted record or, failing that, of the receipt or the request.
func (r *Receipt) Subject() string {
	if r.Erasure != nil {
		return cmp.Or(r.Erasure.ID, r.Request())
	}
	return cmp.Or(r.Doc.Get("of_record").Scalar(), r.Request())
}

// Levels returns the deletion levels that the receipt vouches for, in upper case.
func (r *Receipt) Levels() []string {
	if r.Erasure != nil {
		return r.Erasure.levels()
	}
	var levels []string
	for _, holder := range []jsontree.Value{r.Log, r.Doc} {
		if level := holder.Get("level").Str(); level != "" {
			levels = append(levels, strings.ToUpper(level))
		}
		for level := range holder.Get("levels").Elements() {
			levels = append(levels, strings.ToUpper(level.Str()))
		}
	}
	return levels
}

// maxReceipts bounds one log, since something of each receipt is kept for the checks across them.
const maxReceipts = 5_000_000

var errUnknown = errors.New("not a deletion log: no tombstone, no entry with request_id, and no receipt of the Tombstone program, of whose files only ledger.jsonl and receipts/ hold any; docs/reference/receipts.md has the formats")

// Read delivers each receipt of a deletion log, or the fault of an item that is not JSON.
func Read(file evidence.File, each func(*Receipt), damaged func(*jsonstream.Fault)) error {
	return file.ReadText(func(text io.Reader) (evidence.Content, error) {
		var parser jsontree.Parser
		format, count, known := "deletion-log", 0, false
		err := jsonstream.New(text).Split(nil, func(item jsonstream.Item) error {
			if count++; count > maxReceipts {
				return fmt.Errorf("holds more than the limit of %d receipts; audit a shorter period", maxReceipts)
			}
			if doc, fault := item.Parse(&parser); fault != nil {
				damaged(fault)
			} else {
				r := ofTombstone(file.Path, item.Line, doc)
				if r == nil {
					r = Of(file.Path, item.Line, doc)
				} else {
					format = "tombstone-receipts"
				}
				known = known || r.Subject() != ""
				each(r)
			}
			return nil
		})
		if err == nil && count > 0 && !known {
			err = errUnknown
		}
		return evidence.Content{Format: format, Records: &count}, err
	})
}
