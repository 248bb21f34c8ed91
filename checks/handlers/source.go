package handlers

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
)

var handlerNotInSource = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "handler-not-in-source",
		Clause:      "MAQS:I14",
		Title:       "A declared handler appears nowhere in the source",
		Demands:     "A handler that the catalogue names exists.",
		Needs:       needsCatalogue + ", and the repository's source",
		Limits:      "Looks for the last part of the name, outside tests, imports and comments. Cannot tell whether that code handles the class.",
		Remedy:      "Write the handler, or correct its name in the catalogue.",
		Criticality: checks.Recommended,
		Static:      true,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing("the catalogue registers no handler")
		for _, handler := range f.Handlers() {
			if f.Source == nil || f.Source.Files == 0 {
				p.Lacks("there is no source code to search; audit the repository that holds the handlers")
				return
			}
			if p.Examined(1); !f.Source.Has[catalogue.Symbol(handler.ID)] {
				p.Flagf(f.place(handler.ID, handler.Line), "the handler of %s appears nowhere in the repository's source, tests and imports aside", checks.Name(handler.Handles))
			}
		}
	},
}

// suggest lists the classes that Python code catches and the catalogue lacks.
// They are no findings, since completeness is neither claimed nor gated.
func suggest(p *checks.Pass, f Facts) {
	if f.Source == nil {
		return
	}
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(catalogue.Symbol(name), "_", "")) }
	declared := map[string]bool{}
	for _, class := range f.Classes {
		declared[plain(class.Name)] = true
	}
	var names []any
	for _, caught := range f.Source.Caught {
		if !declared[plain(caught.Class)] {
			names = append(names, checks.Name(caught.Class))
			p.Notef("suggestion: %s is caught at %s:%d and is not in the catalogue", checks.Name(caught.Class), checks.Name(caught.Path), caught.Line)
		}
	}
	const few = 12
	if shown := min(len(names), few); shown > 0 {
		format := "suggestions only, caught in Python source and not in the catalogue: %s" + strings.Repeat(", %s", shown-1)
		if len(names) > few {
			format, names = format+" and %d more", append(names[:few], len(names)-few)
		}
		p.Statef(format, names...)
	}
}
