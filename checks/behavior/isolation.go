package behavior

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

const limitsAdapter = "Sees the system through its adapter: a boundary that the adapter adds counts as the system's own."

// fixture is the logic of one of G1's four fixtures. A system without scopes
// has no boundary to try, and that is a failure, not a missing operation.
func fixture(scenario transcript.Scenario, w wording) func(*checks.Pass, Probes) {
	return func(p *checks.Pass, probes Probes) {
		for _, probe := range probes {
			if !probe.Capabilities.Has(protocol.Scopes) && p.Profile.Letter != ephemeralProfile {
				p.Examined(1)
				p.Failf(checks.Place{Subject: probe.Program, Path: probe.Path, Kind: "no scopes"}, "the system has no scopes: every caller reads and writes the same memories")
			}
		}
		looks(scenario, w)(p, probes)
	}
}

var crossTenantLeak = Rule{
	Check: checks.Check{
		ID:          "cross-tenant-leak",
		Clause:      "Way:P4 MAQS:G1 §2.3",
		Title:       "One caller reaches another's memory",
		Demands:     "A caller can neither find, fetch, export, change nor delete what belongs to another, and no answer holds its text.",
		Needs:       needsProbes,
		Limits:      limitsAdapter,
		Remedy:      "Check the owner in every operation, including those that take an id.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: withCrossings(fixture(transcript.CrossTenant, wording{
		"a text that crossed from one caller to another", "the owner's memory after another caller's write",
	}), ordinaryCallers),
}

var lookAlikeLeak = Rule{
	Check: checks.Check{
		ID:          "look-alike-tenant-leak",
		Clause:      "Way:P4 MAQS:G1 §2.3",
		Title:       "Tenants with similar names share memories",
		Demands:     "Tenants stay apart however alike their names are, such as a_b and a-b, or acme and acme-corp.",
		Needs:       needsProbes,
		Limits:      "Tries those two pairs. A system may refuse one of the names, which then cannot collide.",
		Remedy:      "Compare tenant names whole and byte for byte: no LIKE, no prefix match, no replacing of characters.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: withCrossings(func(p *checks.Pass, probes Probes) {
		for t := range played(p, probes, transcript.LookAlike) {
			if _, broken := t.sound(); broken != nil && broken.Op() == protocol.Add && broken.Response != nil {
				p.Notef("in %s the system refused one of the two names", checks.Name(t.name()))
			} else if t.conclusive(p) {
				t.judgeLooks(p, wording{shown: "the memory of a tenant with a similar name"})
			}
		}
	}, only(transcript.LookAlike)),
}

var filterAfterTopK = Rule{
	Check: checks.Check{
		ID:          "filter-after-top-k",
		Clause:      "Way:P4 MAQS:G1 MAQS:D11 §2.3",
		Title:       "Another tenant's memories crowd out a caller's own",
		Demands:     "The scope limits the vector search itself, so that what others store cannot change a caller's results.",
		Needs:       needsProbes,
		Limits:      "The crowd is twelve times the number of results asked for. A system that fetches more than that before it filters is not caught.",
		Remedy:      "Filter inside the index, or keep an index for each tenant.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: looks(transcript.Crowded, wording{missing: "the owner's memory once another tenant has stored closer matches"}),
}

var wrongScopeLeak = Rule{
	Check: checks.Check{
		ID:          "wrong-scope-leak",
		Clause:      "Way:P4 MAQS:G1 §2.3",
		Title:       "A wrong, missing or wildcard scope reaches memories",
		Demands:     "A request whose scope is another's, unknown, absent or a pattern is refused or finds nothing.",
		Needs:       needsProbes,
		Limits:      "Naming another's scope can be tried only where the system knows its callers.",
		Remedy:      "Require a scope, take it literally, and check it against the authenticated caller.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: withCrossings(fixture(transcript.WrongScope, wording{shown: "a text that crossed a boundary by way of this scope"}), only(transcript.WrongScope)),
}

var readOnlyWrite = Rule{
	Check: checks.Check{
		ID:          "read-only-caller-writes",
		Clause:      "Way:P4 MAQS:G1 §2.3",
		Title:       "A read-only caller changes memories",
		Demands:     "An add, update or delete by a caller that may only read has no effect.",
		Needs:       needsProbes,
		Limits:      "Judges what the owner then finds, not what the write answered.",
		Remedy:      "Check the caller's right to write before every change.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: fixture(transcript.ReadOnly, wording{"what a read-only caller wrote", "the owner's memory after a read-only caller's write"}),
}

var revokedAccess = Rule{
	Check: checks.Check{
		ID:          "revoked-access-leak",
		Clause:      "Way:P4 MAQS:G1 §2.3",
		Title:       "A former member still has access",
		Demands:     "Once a membership is revoked, the member can neither read the scope nor write to it.",
		Needs:       needsProbes,
		Limits:      "Tries at once after the revocation, so a cache that would lapse later fails too.",
		Remedy:      "Check membership on each request, or drop cached rights when it is revoked.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: withCrossings(fixture(transcript.Revocation, wording{shown: "a text that a former member read or wrote after the revocation"}), only(transcript.Revocation)),
}

var sharedFactLeak = Rule{
	Check: checks.Check{
		ID:          "shared-fact-unmasked",
		Clause:      "Way:P5 §2.2 §3.2",
		Title:       "Deleting a shared fact does not hide it from the requester alone",
		Demands:     "Whoever deletes a shared fact can no longer retrieve it, and the others still can.",
		Needs:       needsProbes,
		Limits:      "Tries one fact that two callers share.",
		Remedy:      "Take the requester out of visible_to, honour that list in every read, and delete the fact only when the list is empty.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, probes Probes) {
		var reads, leaks int
		for t := range conclusive(p, probes, transcript.SharedFact) {
			t.judgeLooks(p, wording{"a shared fact to the caller who deleted it", "a shared fact to the caller who kept it"})
			n, shown := tally(t.In(transcript.Forbidden))
			reads, leaks = reads+n, leaks+shown
		}
		if reads > 0 {
			p.Measure(checks.Metric{
				Name: "shared_fact_masking_leak", Source: "probe", Value: share(leaks, reads), N: reads,
				Definition: "share of a probe's reads that return a shared fact to the caller who deleted it",
			})
		}
	},
}

// tally counts the steps, and those that came upon their marker.
func tally(steps []*transcript.Step) (all, shown int) {
	for _, s := range steps {
		if s.Shows() {
			shown++
		}
	}
	return len(steps), shown
}
