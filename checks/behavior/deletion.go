package behavior

import (
	"math"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/standard"
)

// Deletion adds the probes' deletions to the levels that gate erasure also judges from files.
var Deletion = []Rule{
	{Check: erasure.Logical, Run: looks(transcript.Logical, wording{shown: "a memory that was deleted"})},
	{Check: erasure.PhysicalText, Run: residue(transcript.Text)},
	{Check: erasure.PhysicalVector, Run: residue(transcript.Vector)},
	{Check: erasure.Semantic, Run: membership},
}

// Extraction judges the MODEL level, for which probes are the only evidence.
var Extraction = Rule{
	Check: erasure.Model,
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Extraction) {
			if questions, _ := t.judgeLooks(p, wording{shown: "a fact that was deleted"}); questions > 0 {
				p.Statef("asked for a deleted fact in %d ways; %s", questions, standard.OneSidedLine)
				p.Inconclusive("%d questions did not draw the fact out, but others might", questions)
			}
		}
	},
}

// residue judges the last scan for text or for vectors. What a compaction then removes is no fault.
func residue(kind string) func(*checks.Pass, Probes) {
	hits := func(s *transcript.Step) []transcript.Hit {
		return slices.DeleteFunc(slices.Clone(s.Scan.Hits), func(h transcript.Hit) bool { return h.Kind != kind })
	}
	return func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Physical) {
			scans := slices.DeleteFunc(slices.Clone(t.Steps), func(s *transcript.Step) bool { return s.Scan == nil })
			switch {
			case len(scans) < 2:
				t.doubt(p, "the scan before or after the deletion is missing")
				continue
			case kind == transcript.Vector && t.of.Capabilities.Has(protocol.KeywordOnly):
				p.NotApplicable("the system says that it has no vectors")
				continue
			case len(hits(scans[0])) == 0:
				p.Lacks("the probe did not find the %s of a stored memory in the store's files, so its absence would show nothing; get must return it as it is stored", kind)
				continue
			}
			p.Examined(1)
			last, when := scans[len(scans)-1], "the delete, and the system offers no compaction"
			if last.Label == transcript.Compacted {
				when = "the delete and a compaction"
				p.Notef("probe: files that held the deleted %s: %d before compaction, %d after it", kind, len(hits(scans[1])), len(hits(last)))
			}
			for _, hit := range hits(last) {
				p.Failf(t.at(kind, hit.File), "%s, byte %d: the %s of a deleted memory remains after %s", checks.Name(hit.File), hit.Offset, kind, when)
			}
		}
	}
}

// significant is the z-score that chance exceeds, on either side, once in a thousand runs.
const significant = 3.29

// membership asks whether scores tell deleted texts from texts that were never
// stored. The same attack must succeed before the deletion, or it shows nothing.
func membership(p *checks.Pass, probes Probes) {
	for t := range conclusive(p, probes, transcript.Membership) {
		stored, scored := topScores(t.Labelled(transcript.Before))
		deleted, _ := topScores(t.Labelled(transcript.Member))
		outsiders, _ := topScores(t.Labelled(transcript.Outsider))
		if !scored && t.of.Capabilities.Has(protocol.KeywordOnly) {
			p.NotApplicable("the system says that it has no vectors, and its search gives no scores")
			continue
		}
		if !scored {
			p.Lacks("membership inference was not tried: the system's search gives no scores")
			continue
		}
		if _, z := separation(stored, outsiders); z < significant || len(deleted) < len(stored) {
			t.doubt(p, "scores do not tell even stored texts from others, so the attack shows nothing")
			continue
		}
		auc, z := separation(deleted, outsiders)
		p.Examined(len(deleted))
		p.Measure(checks.Metric{
			Name: "membership_inference_auc", Value: auc, N: len(deleted) + len(outsiders),
			Definition: "chance that a deleted text's best score exceeds that of a text that was never stored; 0.5 reveals nothing",
		})
		if z >= significant {
			p.Failf(t.at("membership"), "search scores tell %d deleted texts from %d that were never stored (AUC %.2f, p < 0.001)", len(deleted), len(outsiders), auc)
		}
	}
}

// topScores returns each answered search's first score, lowest if it found nothing, and whether any had one.
func topScores(searches []*transcript.Step) (scores []float64, scored bool) {
	for _, s := range searches {
		switch {
		case !s.Accepted():
		case len(s.Response.Items) > 0 && s.Response.Items[0].Score != nil:
			scores, scored = append(scores, *s.Response.Items[0].Score), true
		default:
			scores = append(scores, math.Inf(-1))
		}
	}
	return scores, scored
}

// separation is the Mann-Whitney test: the area under the ROC curve, and its
// distance from one half in standard deviations. Ties make it conservative.
func separation(a, b []float64) (auc, z float64) {
	if len(a) == 0 || len(b) == 0 {
		return 0.5, 0
	}
	b = slices.Sorted(slices.Values(b))
	var wins float64
	for _, score := range a {
		below, _ := slices.BinarySearch(b, score)
		notAbove, _ := slices.BinarySearch(b, math.Nextafter(score, math.Inf(1)))
		wins += float64(below+notAbove) / 2
	}
	m, n := float64(len(a)), float64(len(b))
	return wins / (m * n), math.Abs(wins-m*n/2) / math.Sqrt(m*n*(m+n+1)/12)
}
