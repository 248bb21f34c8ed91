package engram

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

var secret = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-secret",
		Clause:      "§3.4",
		Title:       "A trace, a wrapper or a deferred save holds a secret",
		Demands:     "Evidence is sanitised before it is stored.",
		Needs:       needsStore,
		Limits:      "Finds credentials that have a known form or place; a guess is flagged. The memories themselves are searched by gate records.",
		Remedy:      "Revoke the secret. Then remove the trace, its wrapper and any memory that was saved from it, from the git history too; docs/guides/engram.md has the steps.",
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "trace or wrapper", func(s *engram.Store) {
			for _, t := range s.Traces {
				findSecrets(p, atTrace(s, t, "", ""), t.Texts...)
			}
			for _, w := range slices.Concat(s.Wrappers, s.Receipts) {
				findSecrets(p, atWrapper(s, w, "", ""), engram.Passage{Line: 1, Text: w.Text})
			}
		})
	},
}

// findSecrets reports the first secret of each kind in one file.
func findSecrets(p *checks.Pass, at checks.Place, passages ...engram.Passage) {
	const privateKey = "private-key"
	p.Examined(1)
	reported := map[secrets.Match]bool{}
	for _, passage := range passages {
		matches := secrets.Find(passage.Text)
		// Engram's sanitiser replaces only the opening line of a private key.
		if before, after, found := strings.Cut(passage.Text, "<private-key>"); found {
			if key, _, closed := strings.Cut(after, "-----END"); closed && len(strings.TrimSpace(key)) > 0 {
				matches = append(matches, secrets.Match{Rule: privateKey, Start: len(before), Certain: true})
			}
		}
		for _, match := range matches {
			kind := secrets.Match{Rule: match.Rule, Certain: match.Certain}
			if reported[kind] {
				continue
			}
			reported[kind] = true
			if at.Line = passage.Line; !passage.Escaped {
				at.Line += strings.Count(passage.Text[:match.Start], "\n")
			}
			if match.Certain {
				p.Failf(at.As(match.Rule), "holds a secret (%s)", match.Rule)
			} else {
				p.Flagf(about(at.As(match.Rule), "guess"), "holds what may be a secret (%s)", match.Rule)
			}
		}
	}
}
