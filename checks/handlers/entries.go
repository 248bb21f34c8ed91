package handlers

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
)

var unattributedClass = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "unattributed-class",
		Clause:      "MAQS:I14",
		Title:       "A class of error has no source or no owner",
		Demands:     "A class enters the catalogue with its source, an incident or an audit, and its owner.",
		Needs:       needsCatalogue,
		Limits:      "Any text counts as a source or an owner.",
		Remedy:      "Fill in the class's source and owner.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		f.eachClass(p, func(class catalogue.Class, at checks.Place) {
			if class.Source == "" {
				p.Flagf(at.As("source"), "the class has no source")
			}
			if class.Owner == "" {
				p.Flagf(at.As("owner"), "the class has no owner")
			}
		})
	},
}

var duplicateClass = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "duplicate-class",
		Clause:      "MAQS:I14",
		Title:       "A class of error is declared more than once",
		Demands:     "A class has one entry, so that it has one owner and counts once.",
		Needs:       needsCatalogue,
		Limits:      "Compares the names exactly.",
		Remedy:      "Merge the entries. One class may have both a handler and a path.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		entries := map[string]int{}
		f.eachClass(p, func(class catalogue.Class, at checks.Place) {
			if entries[class.Name]++; entries[class.Name] == 2 {
				p.Flagf(at, "the class is declared again")
			}
		})
	},
}
