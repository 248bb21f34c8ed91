package receipts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// line is a line of a ledger whose hashes are single bytes. signed is the link inside its receipt, or negative if it holds none.
func line(seq, prev, self, signed int) Entry {
	link := signing.Link{Prev: signing.Digest{byte(prev)}, Self: signing.Digest{byte(self)}, Path: "ledger", Line: self}
	e := Entry{Link: link, ledger: &receipt.LedgerLine{Link: link, Seq: float64(seq)}}
	if signed >= 0 {
		e.erasure = &receipt.Erasure{Previous: signing.Digest{byte(signed)}.String()}
	}
	return e
}

func TestLedgerBreaks(t *testing.T) {
	for _, c := range []struct {
		name  string
		lines []Entry
		want  []string
	}{
		{"whole", []Entry{line(0, 0, 1, 0), line(1, 1, 2, 1)}, nil},
		{"a line of another type between two receipts", []Entry{line(0, 0, 1, 0), line(1, 1, 2, -1), line(2, 2, 3, 1)}, nil},
		{"a line removed", []Entry{line(0, 0, 1, 0), line(2, 2, 3, 2)}, []string{"3 gap"}},
		{"a line removed and the rest hashed anew", []Entry{line(0, 0, 1, 0), line(1, 1, 4, 2)}, []string{"4 gap or edit"}},
		{"the first removed and the rest hashed anew", []Entry{line(0, 0, 4, 1)}, []string{"4 gap or edit"}},
		{"the first removed", []Entry{line(1, 1, 2, 1)}, []string{"2 open start"}},
		{"a number skipped", []Entry{line(0, 0, 1, 0), line(2, 1, 2, 1)}, []string{"2 gap"}},
	} {
		p := checks.NewPass(brokenChain.Check, new(checks.Env))
		brokenChain.Finish(p, &Facts{Entries: c.lines})
		var got []string
		for _, f := range p.Result().Findings {
			got = append(got, fmt.Sprint(f.Line, " ", f.Kind))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestARetryAnswersAnAdmission(t *testing.T) {
	at := func(created float64, outcome receipt.Outcome) Entry {
		artifacts := []receipt.Artifact{{ID: "a", Outcome: outcome, Level: "PHYSICAL"}}
		return Entry{erasure: &receipt.Erasure{Created: created, Digest: signing.Digest{byte(created)}, Artifacts: artifacts}}
	}
	for want, entries := range map[checks.Outcome][]Entry{
		checks.Passed: {at(2, receipt.Verified), at(1, receipt.Residual)},
		checks.Failed: {at(1, receipt.Verified), at(2, receipt.Residual)},
	} {
		p := checks.NewPass(admittedResidue.Check, new(checks.Env))
		if admittedResidue.Finish(p, &Facts{Entries: entries}); p.Result().Outcome != want {
			t.Errorf("got %s, want %s", p.Result().Outcome, want)
		}
	}
}
