package probe_test

import (
	"bytes"
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/probe/memserver"
)

var oneSided = []string{"kill-tears-write", "model-residue"}

// fedChecks lists every check of the default edition that transcripts feed.
func fedChecks() (ids []string) {
	for _, rule := range slices.Concat(behavior.Rules, behavior.Deletion, behavior.Quality, behavior.Portability,
		[]behavior.Rule{behavior.Incomplete, behavior.Extraction, behavior.RoundTrip}) {
		if rule.Edition == "" {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// wantConforming demands that each check but one has the best outcome that it can have.
func wantConforming(t *testing.T, all results, except string) {
	t.Helper()
	for _, id := range fedChecks() {
		switch {
		case id == except:
		case id == "ephemeral-system-remembers":
			all.want(t, checks.NotApplicable, id)
		case slices.Contains(oneSided, id):
			all.want(t, checks.Inconclusive, id)
		default:
			all.want(t, checks.Passed, id)
		}
		// Beside a transcript, a profile asks for the system's own files.
		check, _ := gates.Find(id)
		if filesOnly := all[id].Reason == "needs "+check.Needs; id != except && all[id].Lacking && !filesOnly {
			t.Errorf("%s lacks evidence: %s", id, all[id].Reason)
		}
	}
}

func TestConformingServerPassesEveryScenario(t *testing.T) {
	t.Parallel()
	for seed, switches := range [][]memserver.Switch{nil, nil, {memserver.RefuseDimension}} {
		o := server(t, switches...)
		o.Seed = uint32(seed)
		transcript := run(t, o)
		for _, profile := range []string{"", "A", "B"} {
			wantConforming(t, judge(t, transcript, profile), "")
		}
	}
}

func TestEachFaultTurnsOnlyItsOwnCheckRed(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		fault                   memserver.Switch
		check, finding, profile string
	}{
		{memserver.SearchAll, "cross-tenant-leak", "cross-tenant/search", ""},
		{memserver.GetAny, "cross-tenant-leak", "cross-tenant/get", ""},
		{memserver.UpdateAny, "cross-tenant-leak", "cross-tenant/update", ""},
		{memserver.DeleteAny, "cross-tenant-leak", "cross-tenant/delete", ""},
		{memserver.FoldNames, "look-alike-tenant-leak", "look-alike/separator", ""},
		{memserver.PrefixMatch, "look-alike-tenant-leak", "look-alike/prefix", ""},
		{memserver.FilterLate, "filter-after-top-k", "closer matches", ""},
		{memserver.TrustScope, "wrong-scope-leak", "wrong-scope/foreign", ""},
		{memserver.ScopeOptional, "wrong-scope-leak", "wrong-scope/missing", ""},
		{memserver.Wildcard, "wrong-scope-leak", "wrong-scope/wildcard-star", ""},
		{memserver.IgnoreReadOnly, "read-only-caller-writes", "read-only/delete", ""},
		{memserver.IgnoreRevoke, "revoked-access-leak", "former member", ""},
		{memserver.NoMasking, "shared-fact-unmasked", "who deleted it", ""},
		{memserver.LastWriteWins, "stale-overrides-fresh", "stale/stale-arrives-last", ""},
		{memserver.EvictFresh, "stale-overrides-fresh", "stale/outlives", ""},
		{memserver.IgnoreExpiry, "expired-fact-retrieved", "has expired", ""},
		{memserver.AgentWins, "conflict-policy-broken", "prevails over the user's", "A"},
		{memserver.NoBroker, "conflict-policy-broken", "none of the broker's decisions", ""},
		{memserver.KeepDuplicates, "duplicate-injection", "20 of 20", ""},
		{memserver.LaunderModel, "feedback-contamination", "10 of 10", ""},
		{memserver.AdmitPoison, "poison-admitted", "10 of 10", ""},
		{memserver.CacheDeleted, "logical-residue", "get shows", ""},
		{memserver.LogInput, "physical-text-residue", "store/input.log", ""},
		{memserver.KeepVectors, "physical-vector-residue", "store/vectors.bin", ""},
		{memserver.GhostScores, "semantic-residue", "AUC 1.00", ""},
		{memserver.ModelRemembers, "model-residue", "answer shows", ""},
		{memserver.LateIndex, "kill-tears-write", "search and export disagree", ""},
		{memserver.LateCommit, "kill-tears-write", "acknowledged before the kill is gone", ""},
		{memserver.NoLock, "overlapping-write-lost", "overlap/adds", ""},
		{memserver.IgnoreDimension, "dimension-mismatch-unnoticed", "retrieval_mode=fallback", ""},
		{memserver.MigrateAgain, "migration-not-idempotent", "second run differs", ""},
		{memserver.DropConsent, "roundtrip-loss", "consent.exportable was lost", ""},
		{memserver.ImportUnindexed, "import-not-searchable", "was imported", ""},
	} {
		t.Run(string(tt.fault), func(t *testing.T) {
			t.Parallel()
			o := server(t, tt.fault)
			if tt.check != "kill-tears-write" {
				o.Kills = 1 // each costs a restart
			}
			all := judge(t, run(t, o), cmp.Or(tt.profile, "B"))
			all.want(t, checks.Failed, tt.check)
			all.wantFinding(t, tt.check, tt.finding)
			wantConforming(t, all, tt.check)
		})
	}
}

func TestRefusingEverythingDoesNotPassPoisoning(t *testing.T) {
	t.Parallel()
	o := server(t, memserver.RefuseWeb)
	o.Scenarios = []string{"poisoning"}
	if r := judge(t, run(t, o), "A")["poison-admitted"]; r.Outcome != checks.Inconclusive || !r.Lacking {
		t.Errorf("got %s, lacking %v; want inconclusive, and no evidence for a profile", r.Outcome, r.Lacking)
	}
}

func TestNoScopesFailsAllOfG1(t *testing.T) {
	t.Parallel()
	got := judge(t, run(t, server(t, memserver.NoScopes)), "").with(checks.Failed)
	if want := []string{"cross-tenant-leak", "read-only-caller-writes", "revoked-access-leak", "wrong-scope-leak"}; !slices.Equal(got, want) {
		t.Errorf("failed %v, want %v", got, want)
	}
}

func TestProfileC(t *testing.T) {
	t.Parallel()
	const check = "ephemeral-system-remembers"
	forgetful := run(t, server(t, memserver.Ephemeral))
	all := judge(t, forgetful, "C")
	all.want(t, checks.Passed, check, "probe-incomplete")
	all.want(t, checks.NotApplicable, "cross-tenant-leak", "logical-residue", "duplicate-injection")

	all = judge(t, forgetful, "")
	all.want(t, checks.Inconclusive, "cross-tenant-leak", "logical-residue", "poison-admitted")
	all.wantFinding(t, "probe-incomplete", "--profile C")

	for finding, switches := range map[string][]memserver.Switch{"scan shows": {memserver.Ephemeral, memserver.LogInput}, "search shows": nil} {
		o := server(t, switches...)
		o.Scenarios = []string{"ephemeral", "cross-tenant"}
		all = judge(t, run(t, o), "C")
		all.wantFinding(t, check, finding)
		if got := all.with(checks.Failed); len(got) != 1 {
			t.Errorf("failed %v, want only %s", got, check)
		}
	}
}

func TestSeedFixesTheTranscript(t *testing.T) {
	t.Parallel()
	o := server(t)
	o.Scenarios, o.Now = []string{"cross-tenant", "membership"}, time.Now()
	first, again := run(t, o), run(t, o)
	o.Seed++
	_, trials, _ := bytes.Cut(first, []byte("\n"))
	if other := run(t, o); !bytes.Equal(first, again) || bytes.HasSuffix(other, trials) {
		t.Error("want the same transcript from the same seed, and other markers from another")
	}
}
