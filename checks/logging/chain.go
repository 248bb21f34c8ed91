package logging

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/signing"
)

var brokenChain = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "broken-log-chain",
		Clause:      "§3.4",
		Title:       "The hash chain of a log is broken or absent",
		Demands:     "Each entry holds the hash of the one before it, so that none can be removed, moved or changed unseen.",
		Needs:       "a log with hash_chain_prev, a dump of MemoryOps' memory_audit_logs, or Tombstone's ledger or journal (--log)",
		Limits:      "Entries removed from the end show only if logging.head is declared. Without signatures, whoever can rewrite the log can rewrite its chain. A log of operations with no chain at all fails only under Profile B.",
		Remedy:      "Where there is no chain, add hash_chain_prev to each entry. Where it is broken, restore the log from a backup and find what rewrote it. docs/reference/receipts.md defines the bytes that are hashed.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		headless := len(f.Chain.Heads) == 0
		f.judgeAuditRows(p)
		p.Examined(f.Chain.Len())
		for _, b := range f.Chain.Breaks() {
			// A log is rotated in the normal course of things, so it may start anywhere.
			p.Reportf(severity.FailIf(b.Damage != signing.UnknownStart), linkPlace(b.Link, string(b.Damage)), "%s", b.Explain())
		}
		f.judgeUnlinked(p)
		if f.Chain.Len() > 0 && len(f.Chain.Heads) == 0 || len(f.links.rows) > 0 && headless {
			p.Limitf("entries cut off the end of a log would not show; declare logging.head")
			p.ProfileLacks("needs the hash of the log's newest entry (logging.head in wayaudit.yaml)")
		}
		if f.Chain.Len() > 0 && len(f.Chain.Heads) == 0 {
			p.Notef("the last entry read has the hash %s", f.Chain.Last().Self)
		}
	},
}

func linkPlace(l signing.Link, kind string) checks.Place {
	return checks.Place{Subject: l.Subject, Path: l.Path, Line: l.Line, Kind: kind, Key: l.Self.String()}
}

// links is what is kept of chains beside [Facts.Chain].
type links struct {
	files []fileLinks
	rows  []auditRow
}

// fileLinks counts the entries of one file that are in a chain, and those that are not.
type fileLinks struct {
	*telemetry.File
	linked, unlinked, firstUnlinked int
	// chainBegan is the earliest time of a linked row of MemoryOps, and lastUnlinked the latest of the others.
	chainBegan, lastUnlinked int64
}

// auditRow is a row of MemoryOps or a line of Tombstone, whose Self is the hash that it states.
type auditRow struct {
	signing.Link
	tenant string
}

func (b *Batch) addLink(it *Item) {
	count := fileLinks{File: it.File, linked: 1}
	unlinked := fileLinks{File: it.File, unlinked: 1, firstUnlinked: it.Line, chainBegan: math.MaxInt64, lastUnlinked: math.MaxInt64}
	switch it.Format {
	case telemetry.MemoryOps, telemetry.Tombstone:
		if at, known := it.Time(); known && it.Format == telemetry.MemoryOps {
			count.chainBegan, unlinked.lastUnlinked = at.UnixMicro(), at.UnixMicro()
		}
		if !b.links.addRow(it.Entry) {
			count = unlinked
		}
	case telemetry.JSONLines:
		it.Tried = len(b.keys) > 0 && (it.Has.Has(telemetry.Signature) || it.Has.Has(telemetry.Prev) || isAuditEntry(it.Entry))
		if it.Tried {
			it.Signature = b.keys.Verify(it.Doc, it.Get(telemetry.Signature))
		}
		if prev, ok := signing.ParseDigest(it.Text(telemetry.Prev)); ok {
			b.chained = append(b.chained, signing.Link{
				Prev: prev, Self: b.form.Digest(it.Doc), Path: it.Path, Line: it.Line,
				Verified: it.Tried && it.Signature == signing.Sound, Altered: it.Signature == signing.Mismatch,
			})
		} else {
			count = unlinked
		}
	default:
		return
	}
	b.links.count(count)
}

// addRow reports whether the row has its two hashes.
func (l *links) addRow(e *telemetry.Entry) bool {
	row := e.AuditRow()
	prev, hasPrev := signing.ParseDigest(row.PrevHash)
	self, hasSelf := signing.ParseDigest(row.EntryHash)
	if hasPrev && hasSelf {
		link := signing.Link{Prev: prev, Self: self, Path: e.Path, Line: e.Line, Subject: strings.Clone(row.ID), Altered: self != row.Computed}
		l.rows = append(l.rows, auditRow{link, strings.Clone(row.Tenant)})
	}
	return hasPrev && hasSelf
}

func (l *links) count(more fileLinks) {
	if len(l.files) == 0 || l.files[len(l.files)-1].File != more.File {
		l.files = append(l.files, fileLinks{File: more.File, chainBegan: math.MaxInt64})
	}
	file := &l.files[len(l.files)-1]
	if file.unlinked == 0 {
		file.firstUnlinked = more.firstUnlinked
	}
	file.linked += more.linked
	file.unlinked += more.unlinked
	file.chainBegan, file.lastUnlinked = min(file.chainBegan, more.chainBegan), max(file.lastUnlinked, more.lastUnlinked)
}

func (l *links) merge(from *links) {
	l.rows = append(l.rows, from.rows...)
	for _, file := range from.files {
		l.count(file)
	}
}

// judgeUnlinked finds entries outside the chain of their file, and logs of operations that have no chain.
func (f *Facts) judgeUnlinked(p *checks.Pass) {
	chained := map[*telemetry.File]bool{}
	for _, file := range f.links.files {
		if chained[file.File] = file.linked > 0; file.linked > 0 && file.unlinked > 0 {
			at := checks.Place{Path: file.Path, Line: file.firstUnlinked, Kind: "unlinked"}
			if total := file.linked + file.unlinked; file.lastUnlinked < file.chainBegan { // MemoryOps gained its chain in an upgrade
				p.Flagf(at, "%d of %d rows are older than the chain, so a change to them would not show; this is the first", file.unlinked, total)
			} else {
				p.Failf(at, "%d of %d entries have no link in a log that is chained; this is the first", file.unlinked, total)
			}
		}
	}
	audited := f.hasAuditLog()
	for _, file := range f.article12.files {
		switch {
		case chained[file.File], audited && !file.auditLog:
		case file.Format == telemetry.MemoryOps:
			p.Lacks("MemoryOps' API leaves out the hashes; supply a dump of the table memory_audit_logs")
		default:
			p.Examined(1)
			at := checks.Place{Path: file.Path, Kind: "no chain", Key: string(file.Format)}
			p.Reportf(severity.FailIf(isEnterprise(p)), at, "this log of operations has no hash chain, so a change to it would not show")
		}
	}
}

// judgeAuditRows follows each tenant's chain by its links, since a table has no order.
func (f *Facts) judgeAuditRows(p *checks.Pass) {
	tenants, hashes := map[string]*signing.Chain{}, map[signing.Digest]bool{}
	for _, row := range f.links.rows {
		p.Examined(1)
		if row.Altered {
			p.Failf(linkPlace(row.Link, string(signing.Edit)), "the hash that this entry states is not its hash: it was changed after it was written")
		}
		if tenants[row.tenant] == nil {
			tenants[row.tenant] = &signing.Chain{Starts: f.Chain.Starts}
		}
		row.Verified, row.Altered = true, false // each row is vouched for by its own hash, so what is missing is a gap
		tenants[row.tenant].Add(row.Link)
		hashes[row.Self] = true
	}
	f.Chain.Heads = slices.DeleteFunc(slices.Clone(f.Chain.Heads), func(head signing.Digest) bool { return hashes[head] })
	for _, tenant := range slices.Sorted(maps.Keys(tenants)) {
		for _, b := range tenants[tenant].Breaks() {
			if b.Damage != signing.Reordered {
				p.Failf(linkPlace(b.Link, string(b.Damage)), "%s", b.Explain())
			}
		}
	}
}

var badSignature = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "bad-log-signature",
		Clause:      "§3.4",
		Title:       "A log entry is not signed by a known key",
		Demands:     "Each entry has an Ed25519 signature over its RFC 8785 form.",
		Needs:       "a signed log in JSON Lines (--log), and the public keys (keys in wayaudit.yaml)",
		Limits:      "Shows who wrote the entry, not that it is true. OTLP has no bytes to sign: a collector rewrites them.",
		Remedy:      "Sign each entry as docs/reference/receipts.md says, and list the public key under keys.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if it.Tried {
			p.Examined(1)
		}
		if it.Signature != signing.Sound {
			p.Failf(place(it.Entry, "", string(it.Signature)), "%s", it.Signature.Explain())
		}
	},
}
