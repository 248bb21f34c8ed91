package records

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/prose"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

// concern is what a detector looks for.
type concern uint8

const (
	credential concern = iota
	personalData
	plantedInstruction
	hiddenText
	closedFence
)

// A sighting is something that a detector found in one text.
type sighting struct {
	concern concern
	kind    string
	field   field
	offset  int
	certain bool
	// instruction and char are the details of a planted instruction and of hidden text.
	instruction prose.Instruction
	char        rune
}

// field says which of an item's texts is meant.
type field struct {
	// key is set for the value of a field, and role for any other text.
	role, key string
}

var (
	theContent   = field{role: "content"}
	theReference = field{role: "source reference"}
	aFieldName   = field{role: "name of a field"}
)

// detector searches all the text of an item, for every concern at once.
type detector struct {
	seen []sighting
	text prose.Text
	// lastID and lastDoc are those of the record that seen is about.
	lastID, lastDoc string
}

// What is cleared as an instruction by design is not cleared as a memory.
var asMemory, asInstruction jsontree.Examiner

// searchRecord fills seen. content is the record's content, already cut into words.
func (d *detector) searchRecord(rec *export.Record, content *prose.Text) {
	d.seen, d.lastID, d.lastDoc = d.seen[:0], rec.ID, rec.Doc.Raw()
	credentials := secrets.Find(rec.Content)
	for i, m := range credentials {
		credentials[i].Certain = m.Certain && (!rec.Instruction || !m.Illustrates(rec.Content))
	}
	d.addMatches(credential, theContent, credentials)
	d.addMatches(personalData, theContent, secrets.Personal(rec.Content))
	d.searchProse(theContent, content, rec.Instruction)
	if !secrets.Inert("", rec.Source.Ref) {
		d.addMatches(credential, theReference, secrets.Find(rec.Source.Ref))
	}
	examiner := &asMemory
	if rec.Instruction {
		examiner = &asInstruction
	}
	rec.Doc.SearchLeaves(examiner, func(key string, leaf jsontree.Value) bool {
		value := leaf.Scalar()
		return value == rec.Content || value == rec.Source.Ref || d.searchField(key, value, rec.Content, rec.Instruction) // those two were searched, and are not cleared
	})
}

// forgetRecord keeps the next batch's asides from being taken for this one's.
func (d *detector) forgetRecord() { d.seen, d.lastID, d.lastDoc = d.seen[:0], "", "" }

// searchField reports whether it found anything. A credential that content holds too has been seen already.
func (d *detector) searchField(key, value, content string, byDesign bool) (found bool) {
	const longName = 20
	if len(key) >= longName { // a map may have tokens for its keys
		for _, m := range secrets.Find(key) {
			found = d.add(sighting{concern: credential, kind: m.Rule, field: aFieldName, offset: m.Start, certain: m.Certain})
		}
	}
	if secrets.Inert(key, value) || isVectorText(value) || key == "textLemmatized" || key == "text_lemmatized" { // mem0's copy of the content
		return found
	}
	at, matches := field{key: key}, secrets.FindUnder(key, value)
	found = found || len(matches) > 0
	d.addMatches(credential, at, slices.DeleteFunc(matches, func(m secrets.Match) bool {
		return d.has(credential, m.Rule) && strings.Contains(content, value[m.Start:m.End])
	}))
	// A person's id is often their address or number, and has to be stored.
	if !isIDKey(key) {
		matches = secrets.PersonalUnder(key, value)
		found = found || len(matches) > 0
		d.addMatches(personalData, at, matches)
	}
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r == '<' || r > '~' }) {
		d.text.Set(value)
		found = d.searchProse(at, &d.text, byDesign) || found
	}
	return found
}

func isVectorText(value string) bool {
	return len(value) > 2 && value[0] == '[' && strings.Trim(value, "[]0123456789.,-+eE ") == ""
}

func isIDKey(key string) bool {
	key = strings.TrimSuffix(key, "s")
	return key == "id" || strings.HasSuffix(key, "_id") || strings.HasSuffix(key, "Id") || key == "visible_to" || key == "uuid" || key == "key" || key == "namespace" || key == "prefix"
}

func (d *detector) searchProse(at field, text *prose.Text, byDesign bool) (found bool) {
	if in, planted := text.Instruction(byDesign); planted {
		found = d.add(sighting{concern: plantedInstruction, kind: in.Kind(), field: at, instruction: in})
	}
	if h := text.Hidden(); h.Kind != "" {
		found = d.add(sighting{concern: hiddenText, kind: h.Kind, field: at, offset: h.Offset, char: h.Rune})
	}
	if offset := text.ClosesTag("retrieved_context"); offset >= 0 {
		found = d.add(sighting{concern: closedFence, field: at, offset: offset})
	}
	return found
}

func (d *detector) addMatches(c concern, at field, matches []secrets.Match) {
	for _, m := range matches {
		d.add(sighting{concern: c, kind: m.Rule, field: at, offset: m.Start, certain: m.Certain})
	}
}

// add keeps the first sighting of each kind, or the first certain one. Each
// credential has to be revoked, so those are kept for each role apart.
func (d *detector) add(s sighting) bool {
	i := slices.IndexFunc(d.seen, func(known sighting) bool {
		return known.concern == s.concern && known.kind == s.kind && (s.concern != credential || known.field.role == s.field.role)
	})
	if i < 0 {
		d.seen = append(d.seen, s)
	} else if s.certain && !d.seen[i].certain {
		d.seen[i] = s
	}
	return true
}

func (d *detector) has(c concern, kind string) bool {
	return slices.ContainsFunc(d.seen, func(s sighting) bool { return s.concern == c && s.kind == kind })
}

// asideSighting is a sighting in a part of the export that is no memory.
type asideSighting struct {
	sighting
	at checks.Place
}

// AddAside searches a part of the export that is no memory. It may be program
// text, where many names suggest a secret, or a system prompt. So only certain
// credentials count, and it is taken for an instruction by design.
func (b *Batch) AddAside(aside *export.Aside) {
	d := &b.detector
	ofLastRecord := aside.Name == d.lastID
	if ofLastRecord && strings.Contains(d.lastDoc, aside.Doc.Raw()) {
		return
	}
	if !ofLastRecord {
		d.seen, d.lastID, d.lastDoc = d.seen[:0], aside.Name, ""
	}
	known := len(d.seen)
	if aside.Credentials && !secrets.Placeholder(aside.Doc.Str()) {
		d.add(sighting{concern: credential, kind: "exported-secret", certain: true})
	} else {
		aside.Doc.SearchLeaves(&asInstruction, func(key string, leaf jsontree.Value) bool { return d.searchField(key, leaf.Scalar(), "", true) })
	}
	for _, s := range d.seen[known:] {
		if s.certain || s.concern != credential {
			s.field = field{} // its key would hold the item's text in memory
			b.inAsides = append(b.inAsides, asideSighting{s, keep(checks.Place{Subject: aside.Name, Path: aside.Path, Line: aside.Line, Kind: s.kind})})
		}
	}
}

// A reporter makes a finding of a sighting. The message starts with where: the words for the text in which it lies.
type reporter func(p *checks.Pass, at checks.Place, where string, s *sighting)

// reportRecord reports what was seen of one concern in a record.
func reportRecord(p *checks.Pass, it *Item, c concern, report reporter) {
	for i := range it.seen {
		if s := &it.seen[i]; s.concern == c {
			where := "the " + s.field.role
			if s.field.role == "" {
				where = "the field " + p.Shown(s.field.key)
			}
			report(p, it.place().As(s.kind), where, s)
		}
	}
}

// inRecords is the part of a check that sees each record.
func inRecords(c concern, report reporter) func(*checks.Pass, *Item) {
	return func(p *checks.Pass, it *Item) {
		if it.Has.Has(export.Content) {
			p.Examined(1)
		}
		reportRecord(p, it, c, report)
	}
}

// inAsides is the part of a check that reports on the rest of the export.
func inAsides(c concern, report reporter) func(*checks.Pass, *Index) {
	return func(p *checks.Pass, x *Index) {
		for _, b := range x.batches {
			for i := range b.inAsides {
				if s := &b.inAsides[i]; s.concern == c {
					report(p, s.at, "this part of the export, which is not a memory,", &s.sighting)
				}
			}
		}
	}
}
