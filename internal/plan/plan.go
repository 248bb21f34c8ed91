// Package plan turns what an audit lacks into a checklist for the audited party.
package plan

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

//go:embed pieces.yaml
var piecesText []byte

// piece is one thing to ask for.
type piece struct {
	Name, Title, Why, How, Give string
	NamedBy                     []string `yaml:"named_by"`
	Kinds                       []string
	// Itemized is set if the checks ask for different things in it, which the checklist then lists.
	Itemized bool
}

// item is a piece that the audit lacks, wholly or in part.
type item struct {
	piece
	// supplied is set if the audit has the piece, and it is not enough.
	supplied bool
	checks   int
	wants    []string
}

// Plan is the checklist for one audit.
type Plan struct {
	profile, standard string
	systems           []system
	items             []*item
}

// findsMissingEvidence names the checks whose findings say that evidence is missing, with the flag or word for it.
var findsMissingEvidence = map[string]string{"export-cut-off": "--export", "baseline-missing": "baseline"}

// Make audits what is at hand, by Profile A unless the options or the config name another, and lists what is lacking.
func Make(ctx context.Context, options gates.Options) (*Plan, error) {
	options.DefaultProfile = "A"
	a, err := gates.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	var packages string
	if a.Settings.Target != "" {
		if packages, err = dependencies(cmp.Or(options.Dir, ".")); err != nil {
			return nil, err
		}
	}
	return lacking(a, packages), nil
}

func lacking(a *gates.Audit, dependencies string) *Plan {
	p := &Plan{profile: a.Settings.Profile, standard: a.Standard.Label(), systems: recognise(a, dependencies)}
	for _, piece := range embedded[piece](piecesText) {
		supplied := slices.ContainsFunc(a.Evidence, func(e gates.Evidence) bool { return slices.Contains(piece.Kinds, e.Kind) })
		p.items = append(p.items, &item{piece: piece, supplied: supplied})
	}
	for _, result := range a.Results {
		if name, ok := findsMissingEvidence[result.ID]; ok && result.Count > 0 {
			result.Reason = result.Findings[0].Message
			p.want(name, result)
		} else if result.Lacking && result.Check.RequiredBy(p.profile) {
			// A reason such as "the scenario was not tried" names no flag.
			text := result.Reason
			if len(p.namedIn(text)) == 0 {
				text = result.Check.Needs
			}
			p.want(text, result)
		}
	}
	p.items = slices.DeleteFunc(p.items, func(i *item) bool { return i.checks == 0 })
	return p
}

// want asks, on behalf of a check, for the missing pieces that a text names.
// If all of them were supplied, the most particular one falls short.
func (p *Plan) want(text string, result checks.Result) {
	named := p.namedIn(text)
	if len(named) == 0 {
		named = p.items[len(p.items)-1:]
	}
	missing := slices.DeleteFunc(slices.Clone(named), func(i *item) bool { return i.supplied })
	if len(missing) == 0 {
		missing = named[len(named)-1:]
	}
	for _, i := range missing {
		i.checks++
	}
	last, want := missing[len(missing)-1], strings.TrimPrefix(result.Reason, "needs ")
	if (last.Itemized || last.supplied) && !slices.Contains(last.wants, want) {
		last.wants = append(last.wants, want)
	}
}

func (p *Plan) namedIn(text string) []*item {
	return slices.DeleteFunc(slices.Clone(p.items), func(i *item) bool {
		return !slices.ContainsFunc(i.NamedBy, func(name string) bool { return strings.Contains(text, name) })
	})
}

// embedded reads a list that is part of the program, and that the tests read too.
func embedded[T any](text []byte) (list []T) {
	if err := yaml.Unmarshal(text, &list); err != nil {
		panic(err)
	}
	return list
}
