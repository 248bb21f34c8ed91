package layers

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
)

// Taxonomy holds a declared list of layers against the standard's.
var Taxonomy = checks.Rule[*declaration.Taxonomy]{
	Check: checks.Check{
		ID:          "wrong-layer-taxonomy",
		Clause:      "MAQS:I15",
		Title:       "The declared layers are not the standard's three",
		Demands:     "The layers are exactly persistent, session and transient. Unknown is a state, not a fourth layer.",
		Needs:       "a declaration of the layers (" + declaration.LayersFile + ", or layers.file in wayaudit.yaml)",
		Limits:      "Judges the list, not the wording of the expectations.",
		Remedy:      "List the three layers and no other.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, t *declaration.Taxonomy) {
		p.Examined(1)
		for _, layer := range p.Standard.Layers {
			if !slices.Contains(t.Layers, layer) {
				p.Flagf(checks.Place{Subject: layer, Path: t.Path, Kind: "missing"}, "the %s layer is not declared", layer)
			}
		}
		for _, layer := range t.Layers {
			if !slices.Contains(p.Standard.Layers, layer) {
				p.Flagf(checks.Place{Subject: layer, Path: t.Path, Kind: "extra"}, "the list of layers is closed: %s", strings.Join(p.Standard.Layers, ", "))
			}
		}
	},
}
