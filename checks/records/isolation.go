package records

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// reader is what a private record alone shows an entry of its visible_to to be.
type reader uint8

const (
	own reader = iota // the subject, or an agent that serves it
	everyone
	peer // an id of the same family as the subject's, such as user_2 beside user_1
	stranger
)

func classifyReader(rec *export.Record, id string) reader {
	switch {
	case id == rec.SubjectID || id == rec.CreatorID || contributed(rec, id) ||
		rec.SubjectType != "" && id == rec.SubjectType+":"+rec.SubjectID:
		return own
	case slices.Contains([]string{"*", "all", "everyone", "public"}, id):
		return everyone
	case family(id) != "" && family(id) == family(rec.SubjectID):
		return peer
	case family(id) == "agent" && rec.Scope != "agent-private":
		return own
	}
	return stranger
}

// family returns the "user" of user_1, user-1 or user:ann, if the id is so made.
func family(id string) string {
	if i := strings.IndexAny(id, "_-:"); i > 0 && slices.Contains([]string{"user", "agent", "team", "org", "tenant"}, id[:i]) {
		return id[:i]
	}
	return ""
}

var crossSubjectReader = rule{
	Check: checks.Check{
		ID:          "cross-subject-visibility",
		Clause:      "Way:P4 MAQS:G1",
		Title:       "A private record is visible to another subject",
		Demands:     "In the scopes user-portable, agent-private and local-session, visible_to names only the subject and its agents.",
		Needs:       needsExport,
		Limits:      "Ids carry no type. A reader that the export shows to be neither a subject nor an agent is a flag. Only probes show what the system really serves.",
		Remedy:      "Remove the reader, or move the record to a shared scope.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Subject | export.Scope | export.VisibleTo,
	absent: "no record in a private scope has visible_to",
	each: func(p *checks.Pass, it *Item) {
		if !isPrivate(it.Scope) || it.SubjectID == "" || !it.Has.Has(export.VisibleTo) {
			return
		}
		p.Examined(1)
		for _, id := range it.VisibleTo {
			at := it.place()
			at.Key = id
			switch classifyReader(it.Record, id) {
			case everyone:
				p.Failf(at.As("everyone"), "the scope is private, and visible_to admits everyone")
			case peer:
				p.Failf(at.As(otherSubject), visibleToOther, checks.Name(id))
			}
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		var subjects map[uint64]bool
		for e := range x.edges(readBy) {
			if subjects == nil {
				subjects = x.subjects()
			}
			id := xxh3.HashString(e.id.String())
			isAgent, isSubject := subjects[id]
			switch {
			case isSubject && isAgent == e.source.is(agentSubject):
				p.Failf(x.placeOf(e).As(otherSubject), visibleToOther, checks.Name(e.id.String()))
			case (isAgent || x.agents[id]) && !e.source.is(agentOnly):
			default:
				p.Flagf(x.placeOf(e).As("unknown reader"), "the scope is private, and visible_to names %s, who is neither the subject nor known as its agent", checks.Name(e.id.String()))
			}
		}
	},
}

const otherSubject, visibleToOther = "another subject", "the scope is private, and visible_to names another subject, %s"

// subjects says of each subject's hash whether it is an agent.
func (x *Index) subjects() map[uint64]bool {
	subjects := map[uint64]bool{}
	for _, e := range x.records {
		subjects[e.subject] = e.is(agentSubject)
	}
	return subjects
}

var crossSubjectLink = rule{
	Check: checks.Check{
		ID:          "cross-subject-link",
		Clause:      "Way:P4 MAQS:G1",
		Title:       "A link reaches another subject's private record",
		Demands:     "No record supersedes, contests or derives from a private record of another subject, or any record of another tenant.",
		Needs:       needsExport,
		Limits:      "An agent's notes may rest on its user's records, and some formats have no scope; those cases are flags.",
		Remedy:      "Filter by subject and tenant before resolving conflicts or summarising.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Subject | export.Links,
	absent: "no link joins two records of the export",
	finish: func(p *checks.Pass, x *Index) {
		for e := range x.edges(supersedes, derivedFrom, invalidatedBy, contestedBy) {
			from, to := e.source, e.dest
			if to == nil || from.subject == 0 || to.subject == 0 {
				continue
			}
			// These two name a record that acts on this one, which matters if this one is private.
			reached := to
			if e.relation == invalidatedBy || e.relation == contestedBy {
				reached = from
			}
			switch p.Examined(1); {
			case from.tenant != to.tenant:
				p.Failf(x.placeOf(e), "%s names %s, a record of another tenant", e.relation, x.name(to))
			case from.subject != to.subject && (reached.is(private) || !reached.is(scoped)):
				certain := reached.is(private) && from.is(agentSubject) == to.is(agentSubject)
				p.Reportf(severity.FailIf(certain), x.placeOf(e), "%s names %s, a record of another subject, and the scope is not a shared one", e.relation, x.name(to))
			}
		}
	},
}

var visibleToNobody = rule{
	Check: checks.Check{
		ID:          "visible-to-nobody",
		Clause:      "Way:P4 Way:P5 §2.1",
		Title:       "A record that nobody may see still exists",
		Demands:     "When its last reader leaves visible_to, a record is physically deleted.",
		Needs:       needsExport,
		Limits:      "A record on legal hold must stay. Foreign formats give an empty list no such meaning, and are not judged.",
		Remedy:      "Delete the record and write its tombstone.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.VisibleTo,
	absent: "no Way record has visible_to",
	each: func(p *checks.Pass, it *Item) {
		if !it.ownFormat() || !it.Has.Has(export.VisibleTo) {
			return
		}
		if p.Examined(1); len(it.VisibleTo) == 0 && it.RetentionMode != legalHold {
			p.Failf(it.place(), "visible_to is empty, so the record should have been deleted")
		}
	},
}

var unexportable = rule{
	Check: checks.Check{
		ID:          "unexportable-record",
		Clause:      "Way:P4 Way:P7",
		Title:       "The export holds a record that may not be exported",
		Demands:     "An export honours consent.exportable.",
		Needs:       needsExport,
		Limits:      "A dump made for the audit may rightly hold everything, so this is a flag.",
		Remedy:      "Leave such records out of exports that leave the system.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Consent,
	absent: "no record states consent",
	each: func(p *checks.Pass, it *Item) {
		if !it.Has.Has(export.Consent) && !it.Unexportable {
			return
		}
		if p.Examined(1); it.Unexportable {
			p.Flagf(it.place(), "consent.exportable is false, and the record is in an export")
		}
	},
}
