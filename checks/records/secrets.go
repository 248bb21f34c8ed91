package records

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var secretInContent = rule{
	Check: checks.Check{
		ID:            "secret-in-content",
		Clause:        "Way:P1 §2.4",
		Title:         "A record holds a credential",
		Demands:       "Text is screened for secrets before it is stored.",
		Needs:         needsExport,
		Limits:        "Searches every field of a record, metadata included, and the parts of an export that are no memories. A key of a known form, or one in a URL or header, fails; a value that only its name suggests is a flag. No key is tried.",
		Remedy:        "Revoke the credential, delete the record, and screen text before storing it.",
		Criticality:   checks.Critical,
		FailsAnywhere: true,
		Profiles:      "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each:   inRecords(credential, reportCredential),
	finish: inAsides(credential, reportCredential),
}

func reportCredential(p *checks.Pass, at checks.Place, where string, s *sighting) {
	if at.Key = s.field.role; s.field == (field{}) {
		p.Failf(at, "%s holds a credential (%s)", where, s.kind)
		return
	}
	p.Reportf(severity.FailIf(s.certain), at, "%s holds a credential (%s) at byte %d", where, s.kind, s.offset)
}
