package handlers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
)

var orphanClass = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "orphan-class",
		Clause:      "MAQS:I14",
		Title:       "A class of error has no handler, and is reported to nobody",
		Demands:     "Each declared class has a handler, an escalation path, both, or a class counter.",
		Needs:       needsCatalogue,
		Limits:      declaredOnly,
		Remedy:      "Give the class a handler, or an escalation path to the owner or operator.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		var handled, orphans, voids int
		f.eachClass(p, func(class catalogue.Class, at checks.Place) {
			local := class.Handler != "" || class.Counter
			if local || class.Escalates && !intoVoid(p, class) {
				handled++
			}
			if intoVoid(p, class) {
				voids++
			}
			if !local && !class.Escalates {
				orphans++
				p.Flagf(at, "orphan class: it has neither a handler nor an escalation path"+probeRed)
			}
		})
		probed, dead := len(f.Classes), len(f.deadHandlers())
		p.Statef("checked %d declared classes; completeness NOT claimed", probed)
		p.Statef("handled/probed: %d/%d", handled, probed)
		p.Statef("%d findings, which never block (classes without a handler %d, handlers without a class %d, escalations to nobody %d)",
			orphans+dead+voids, orphans, dead, voids)
		if probed > 0 {
			p.Measure(checks.Metric{
				Name: "handled_probed", Value: float64(handled) / float64(probed), N: probed,
				Definition: "declared classes with a handler, a counter or a path to a recipient, over all declared classes",
			})
		}
		suggest(p, f)
	},
}

var pathIntoVoid = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "path-into-void",
		Clause:      "MAQS:I14",
		Title:       "An error is escalated to nobody",
		Demands:     "An escalation path ends at a recipient that the standard names. A catalogue cannot add recipients.",
		Needs:       needsCatalogue,
		Limits:      "Cannot tell whether the recipient is really notified.",
		Remedy:      "Set the path's target to owner or operator.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		f.eachClass(p, func(class catalogue.Class, at checks.Place) {
			if intoVoid(p, class) {
				p.Flagf(at, "path into void: it ends at %s, and must end at %s"+probeRed,
					checks.Name(cmp.Or(class.Target, "no target")), strings.Join(p.Standard.Recipients, " or "))
			}
		})
	},
}

func intoVoid(p *checks.Pass, class catalogue.Class) bool {
	return class.Escalates && !slices.Contains(p.Standard.Recipients, class.Target)
}

var deadHandler = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "dead-handler",
		Clause:      "MAQS:I14",
		Title:       "A handler is registered for no declared class",
		Demands:     "Each registered handler handles a class of the catalogue.",
		Needs:       needsCatalogue,
		Limits:      "Sees only the handlers that the catalogue registers.",
		Remedy:      "Declare the class, or remove the handler.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing("the catalogue registers no handler")
		p.Examined(len(f.Handlers()))
		for _, handler := range f.deadHandlers() {
			at := f.place(cmp.Or(handler.ID, handler.Handles), handler.Line)
			at.Key = handler.Handles
			p.Flagf(at, "dead handler: it handles %s, which the catalogue does not declare"+probeRed, checks.Name(cmp.Or(handler.Handles, "an unnamed class")))
		}
	},
}

func (f Facts) deadHandlers() []catalogue.Handler {
	declared := map[string]bool{}
	for _, class := range f.Classes {
		declared[class.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(f.Standalone), func(h catalogue.Handler) bool { return declared[h.Handles] })
}
