package plan

import (
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/gates"
)

func TestEveryRequiredCheckNamesAPiece(t *testing.T) {
	p := new(Plan)
	for _, piece := range embedded[piece](piecesText) {
		p.items = append(p.items, &item{piece: piece})
	}
	for _, gate := range gates.All() {
		for _, check := range gate.Checks {
			if check.Profiles != "" && len(p.namedIn(check.Needs)) == 0 {
				t.Errorf("%s needs %q, which names no piece of pieces.yaml", check.ID, check.Needs)
			}
		}
	}
}

func TestSystemsSpeakOfKnownPieces(t *testing.T) {
	pieces := embedded[piece](piecesText)
	for _, s := range embedded[system](systemsText) {
		for name := range s.How {
			if !slices.ContainsFunc(pieces, func(p piece) bool { return p.Name == name }) {
				t.Errorf("%s has instructions for %q, which is no piece", s.Name, name)
			}
		}
	}
}
