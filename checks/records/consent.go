package records

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var laxConsent = rule{
	Check: checks.Check{
		ID:          "lax-consent",
		Clause:      "Way:P4 §2.1 §4",
		Title:       "A record goes beyond its consent",
		Demands:     "A record that may not be shared with agents is visible to none but its author. Profile A keeps consent strictly, so there consent to training is never inferred.",
		Needs:       needsExport,
		Limits:      "The standard does not define strict consent, so this is a flag. Judges Way records, and knows an agent by its id or by its place in sources. Cannot see what a record is really used for.",
		Remedy:      "Remove the agent from visible_to, or clear usable_for_training; or ask the subject, and record the answer.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Consent,
	absent: "no Way record states consent",
	each: func(p *checks.Pass, it *Item) {
		if !it.ownFormat() || !it.Has.Has(export.Consent) {
			return
		}
		p.Examined(1)
		consent := it.Doc.Get("consent")
		if i := slices.IndexFunc(it.VisibleTo, it.isOtherAgent); i >= 0 && consent.Get("shareable_with_agents").IsFalse() {
			p.Flagf(it.place().As("sharing"), "consent.shareable_with_agents is false, and visible_to names the agent %s", checks.Name(it.VisibleTo[i]))
		}
		if p.Profile.Letter == "A" && consent.Get("basis").Str() == "inferred" && consent.Get("usable_for_training").IsTrue() {
			p.Flagf(it.place().As("training"), "consent.usable_for_training is true, and the consent was only inferred")
		}
	},
}

func (it *Item) isOtherAgent(id string) bool {
	return id != it.CreatorID && id != it.SubjectID && (family(id) == "agent" || contributed(it.Record, id))
}
