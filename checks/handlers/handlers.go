// Package handlers judges the I14 catalogue: each declared exception class has a reaction that leads somewhere.
//
// I14 is a recommendation. A fault is RED for the probe and advisory for the
// gate, so every finding here is a flag.
package handlers

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

// Facts are a catalogue and what the repository's source says.
type Facts struct {
	*catalogue.Catalogue
	Path string
	// Source is nil when no repository is audited.
	Source *wiring.Source
}

// Rules are the checks of I14.
var Rules = []checks.Rule[Facts]{orphanClass, pathIntoVoid, deadHandler, unattributedClass, duplicateClass, handlerNotInSource}

const (
	needsCatalogue = "an I14 catalogue (schemas/i_handlers.json, or handlers.catalogue in the config)"
	declaredOnly   = "Judges the declared classes only; the catalogue's completeness is not claimed."
	probeRed       = " (RED at probe level, advisory at the gate)"
)

func (f Facts) place(subject string, line int) checks.Place {
	return checks.Place{Subject: subject, Path: f.Path, Line: line}
}

// eachClass counts the classes as examined.
func (f Facts) eachClass(p *checks.Pass, judge func(catalogue.Class, checks.Place)) {
	if len(f.Classes) == 0 {
		p.Lacks("the catalogue declares no class")
	}
	for _, class := range f.Classes {
		p.Examined(1)
		judge(class, f.place(class.Name, class.Line))
	}
}
