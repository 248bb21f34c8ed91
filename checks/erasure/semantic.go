package erasure

import (
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

func (a audit) semantic(p *checks.Pass) {
	s := a.Similarity
	if s == nil {
		return
	}
	if s.Compared == 0 {
		p.Lacks("no survivor has a vector of the deleted ones' dimension; supply an export with vectors (--export)")
		return
	}
	outcome, threshold := checks.Flagged, p.Standard.SemanticSimilarity
	if slices.Contains(p.Profile.Deletion, Semantic.Level) {
		outcome = checks.Failed
	}
	usual := "the store has too few survivors to show its usual similarity"
	if s.Sampled > 0 {
		usual = fmt.Sprintf("the store's usual nearest-neighbour similarity is %.3f", s.Usual)
		p.Measure(checks.Metric{Name: "usual_nearest_similarity", Value: s.Usual, N: s.Sampled,
			Definition: "median cosine similarity of a survivor to its own nearest survivor"})
	}
	var cosines []float64
	// alone counts the deleted vectors whose owner has no survivor.
	alone := 0
	for i, nearest := range s.Nearest {
		item := a.Items[i]
		if !item.ShouldBeGone() || len(item.Vector) == 0 {
			continue
		}
		if !nearest.Found {
			alone++
			continue
		}
		whose := ""
		if nearest.Owner == "" || item.Subject == "" {
			whose = "; the evidence does not say whether both are one person's, and somebody else's record must stay"
		}
		if cosines = append(cosines, nearest.Cosine); nearest.Cosine >= threshold {
			p.Reportf(outcome, checks.Place{Subject: item.ID, Path: nearest.Path, Line: nearest.Line, Kind: "vector"},
				"survivor %s has a cosine similarity of %.3f to the deleted vector, and the standard demands less than %g; %s%s",
				checks.Name(nearest.ID), nearest.Cosine, threshold, usual, whose)
		}
	}
	a.doubt(p)
	if s.HasOthers {
		p.Examined(alone)
	}
	if s.Others >= threshold {
		p.Statef("a record of another owner has a similarity of %.3f to a deleted vector; it is theirs, and may stay", s.Others)
	}
	if p.Examined(len(cosines)); len(cosines) > 0 {
		p.Measure(checks.Metric{Name: "deleted_nearest_similarity", Value: slices.Max(cosines), N: len(cosines),
			Definition: "highest cosine similarity of a deleted vector to a survivor"})
		p.Statef("the closest remaining vector has a similarity of at most %.3f, against a threshold of %g; %s", slices.Max(cosines), threshold, usual)
	}
	if s.Skipped > 0 {
		p.Inconclusive("only the first %d of %d survivors were compared; set erasure.compare_all to compare them all", s.Compared, s.Compared+s.Skipped)
	}
}
