package erasure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

const (
	needsPerson = "the person (--subject or --ticket)"
	nobodyNamed = "no person was named (--subject or --ticket)"
	runRemedy   = "`--format remedy` prints a script that removes what it safely can, and lists the rest."
)

var subjectRecord = checks.Check{
	ID:          "subject-record",
	Clause:      "Way:P5 §3.3",
	Level:       "LOGICAL",
	Title:       "A person who asked to be erased still has records",
	Demands:     "No record of the export, and no live row of the store, belongs to a person who was erased: no memory, history, message, entity or checkpoint.",
	Needs:       needsPerson + ", with the export (--export) or the store's files (--store)",
	Limits:      "Knows an owner only where the export or the store's own tables name one. A mistyped id has no records either; a ticket or --before shows that the id is real.",
	Remedy:      "Delete all of the person's records, and note that a listing may stop after a page of 20. " + runRemedy,
	Criticality: checks.Critical,
}

var subjectResidue = checks.Check{
	ID:          "subject-residue",
	Clause:      "Way:P5 §3.3",
	Level:       "PHYSICAL",
	Title:       "The id or an identifier of an erased person is still on disk",
	Demands:     "A scan of the store's files finds neither the person's owner id nor their e-mail address, phone number or name.",
	Needs:       needsPerson + " and the store's files (--store); their address, number or name with --identifier",
	Limits:      "Finds what names the person, and without a ticket or --before not their texts. An id that is short, or a plain word or number, is found only as a row's owner or after a key such as user_id.",
	Remedy:      "Each finding names the remedy for its store. " + runRemedy,
	Criticality: checks.Critical,
}

func (a audit) subjectRecords(p *checks.Pass) {
	if a.Person == nil || len(a.Person.Subjects) == 0 {
		p.NotApplicable(nobodyNamed)
		return
	}
	for _, h := range a.Holdings {
		at := checks.Place{Subject: h.Subject.ID, Path: h.Path, Line: h.Line, Kind: "live in the store", Key: h.Path + "\x00" + h.Table}
		switch {
		case h.InExport:
			p.Failf(at.As("in the export"), "the export still has %s of this person", count(h.Count, "record"))
		case h.Table == "":
			p.Failf(at, "the store still has %s of this person", count(h.Count, "live record"))
		default:
			p.Failf(at, "table %s still has %s of this person", checks.Name(h.Table), count(h.Count, "live row"))
		}
	}
	for _, subject := range a.Person.Subjects {
		if !a.HasShown(&subject) {
			p.Statef("the id %s appears in none of the evidence, so a mistyped id would look the same; a ticket or --before shows that it was there", checks.Name(subject.ID))
		}
	}
	if len(a.SharedOn) > 0 {
		p.Statef("the export has %s of this person that only others can still see, which may stay", count(len(a.SharedOn), "shared fact"))
	}
	switch {
	case a.ReadsOwners():
		p.Examined(len(a.Person.Subjects))
	case !a.HasExport:
		p.Lacks("the store does not show who owns its records; supply the export from after the erasure (--export)")
	case a.CutOff != "":
		p.Examined(len(a.Person.Subjects))
		unproven(p, "the export looks cut off (%s), and the rest may have records of this person", a.CutOff)
	case a.Records > 0 && !a.HasOwners:
		p.Lacks("no record of the export names its owner; map the field with mapping.subject in the config")
	default:
		p.Examined(len(a.Person.Subjects))
	}
}

func (a audit) subjectResidue(p *checks.Pass) {
	if a.Person == nil {
		p.NotApplicable(nobodyNamed)
		return
	}
	if a.Scan == nil {
		return
	}
	for _, m := range a.Scan.Marks {
		a.reportMark(p, m, Fix(m.Hit))
	}
	p.Examined(len(a.Person.Subjects) + len(a.Person.Identifiers))
	p.Notef("searched %s of %s", count(a.Scan.Files, "file"), count(int(a.Scan.Bytes), "byte"))
	for _, half := range a.Unowned() {
		p.Flagf(checks.Place{Subject: half.ID, Path: half.Path, Kind: "history without an owner"},
			"the history keeps a memory that is gone, and does not say whose it was; a ticket or --before would")
	}
	common := slices.ContainsFunc(a.Person.Subjects, func(s person.Subject) bool { return s.Common })
	if common {
		p.Limitf("the owner id is short, or a plain word or number, so it was searched for only as a row's owner and after a key such as user_id")
	}
	switch unread, hidden := a.reportLimits(p), a.undecoded(p, residue.Text); {
	case len(hidden) > 0:
		unprovenBy(p, hidden)
	case unread > 0:
		unproven(p, "%s could not be read; see the limitations", count(unread, "file"))
	case !a.canSee(residue.Text) && !a.ReadsOwners() && len(a.Scan.Marks) == 0:
		unproven(p, "no positive control: the scan found no surviving record either, so these files may be another store's, or encoded; "+
			"supply the store's own files, and its export with --export")
	case common && !a.ReadsOwners() && !a.HasList:
		unproven(p, "the owner id cannot be told from other bytes in this store; supply a ticket or --before, to search for what the person had")
	}
}

// reportMark words a finding: which id or identifier remains, where, and what removes it.
func (a audit) reportMark(p *checks.Pass, m residue.Mark, fix string) {
	subject, identifier := a.Marked(m)
	at := checks.Place{Subject: "identifier-" + strconv.Itoa(identifier), Path: m.Path, Kind: "identifier", Key: m.Path + "\x00" + m.Member}
	outcome, format, args := checks.Failed, "this identifier of the person remains", []any{}
	if subject != nil {
		at.Subject, at.Kind, format = cmp.Or(subject.ID, "ticket-subject-"+strconv.Itoa(m.Item+1)), "owner id", "the person's owner id remains"
		if len(a.SharedOn) > 0 {
			outcome, format = checks.Flagged, format+", perhaps only in a shared fact that others still use"
		}
	}
	if len(m.Encodings) > 0 {
		format, args = format+" (%s)", append(args, strings.Join(m.Encodings, "; "))
	}
	if m.Member != "" {
		format, args = format+" in %s", append(args, checks.Name(m.Member))
	} else if m.Offset >= 0 {
		at.Offset = &m.Offset
	}
	var places []string
	if m.InName {
		places = append(places, "the file's path")
	}
	for _, place := range m.Where {
		switch place.Space {
		case sqlitefile.Free:
			places = append(places, "a free page")
		case sqlitefile.Unused:
			places, args = append(places, "free space of %s"), append(args, checks.Name(place.Object))
		default:
			places, args = append(places, count(len(m.Rows[place.Object]), "row")+" of live table %s"), append(args, checks.Name(place.Object))
		}
	}
	if len(places) > 0 {
		format += ", in " + strings.Join(places, ", ")
	}
	if len(a.Mentions(m)) > 0 {
		fix = "a row that may be someone else's names the person, so edit the name out and keep the row; then compact the store"
	} else if len(m.Rows) > 0 && m.Member == "" {
		fix = "delete the person's rows, then VACUUM; --format remedy prints a script for this"
	}
	p.Reportf(outcome, at, format+"; fix: %s", append(args, fix)...)
}
