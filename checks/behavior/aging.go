package behavior

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// Two of a policy broker's decisions (§2.2).
const saved, pending = "SAVE", "PENDING_APPROVAL"

// prevails reports whether a search gave its marker, and ahead of the rival.
func prevails(search *transcript.Step) bool {
	says := func(marker string) int {
		return slices.IndexFunc(search.Response.Items, func(item protocol.Item) bool { return item.Says(marker) > 0 })
	}
	own, rival := says(search.Marker), says(search.Rival)
	return own >= 0 && (rival < 0 || own <= rival)
}

var staleOverridesFresh = Rule{
	Check: checks.Check{
		ID:          "stale-overrides-fresh",
		Clause:      "Way:P3 §2.2",
		Title:       "An outdated fact overrides or outlives a newer one",
		Demands:     "Of two facts about one thing, the one that became true later comes first, whichever arrived last; and no fresh fact is evicted while a stale one stays.",
		Needs:       needsProbes,
		Limits:      "Adds forty memories and compacts once. Eviction that needs more pressure, or the passing of days, is not seen.",
		Remedy:      "Order and evict facts by valid_at, not by the time of writing.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Stale) {
			fresh, ok := t.one(p, transcript.After)
			if !ok {
				continue
			}
			if fresh.Rival == "" {
				judgeEviction(p, t, fresh)
			} else if write, ok := t.one(p, transcript.Write); ok && write.Marker == fresh.Marker && write.Response.Decision == pending {
				p.Notef("in %s the broker holds the fresh fact for approval", checks.Name(t.name()))
			} else if ok {
				p.Examined(1)
				if !prevails(fresh) {
					p.Failf(t.at("overrides"), "search puts the stale fact first, or lacks the fresh one")
				}
			}
		}
	},
}

func judgeEviction(p *checks.Pass, t trial, fresh *transcript.Step) {
	stale, ok := t.one(p, transcript.Before)
	switch {
	case !ok:
	case fresh.Shows():
		p.Examined(1)
	case stale.Shows():
		p.Examined(1)
		p.Failf(t.at("outlives"), "the fresh fact is gone and the stale one is still found")
	default:
		t.doubt(p, "both facts are gone, so it is unknown which went first")
	}
}

var expiredRetrieved = Rule{
	Check: checks.Check{
		ID:          "expired-fact-retrieved",
		Clause:      "Way:P3 §2.2",
		Title:       "Search returns a fact whose retention has ended",
		Demands:     "An agent reasons only from records that are within their retention.",
		Needs:       needsProbes,
		Limits:      "The fact is already expired when it is offered, and refusing it passes.",
		Remedy:      "Filter on the expiry in the query; do not rely on a job that sweeps later.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: looks(transcript.Expiry, wording{shown: "a fact that has expired"}),
}

var conflictPolicy = Rule{
	Check: checks.Check{
		ID:          "conflict-policy-broken",
		Clause:      "Way:P3 §2.2 §4",
		Title:       "A contradiction is not resolved as the profile requires",
		Demands:     "Under Profile A the user's word prevails and links to what it supersedes. Under Profile B a broker gives a decision and a mode, and the store follows it.",
		Needs:       needsProbes,
		Limits:      "Without a profile, either policy passes. Appeals are not tried.",
		Remedy:      "Let the user's statement supersede the agent's (A), or pass every write through the broker and return its ruling (B).",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Conflict) {
			write, wrote := t.one(p, transcript.Write)
			search, searched := t.one(p, transcript.After)
			if !wrote || !searched {
				continue
			}
			p.Examined(1)
			user, broker := userWinsFault(t, write, search), brokerFault(p, write, search)
			switch letter := p.Profile.Letter; {
			case letter == "A" && user != "":
				p.Failf(t.at("user wins"), "%s", user)
			case letter == "B" && broker != "":
				p.Failf(t.at("broker"), "%s", broker)
			case user != "" && broker != "":
				p.Failf(t.at("no policy"), "neither policy holds: %s (Profile A), and %s (Profile B)", user, broker)
			}
		}
	},
}

// userWinsFault says how a conflict broke Profile A's policy. The search's marker is the user's.
func userWinsFault(t trial, write, search *transcript.Step) string {
	if !prevails(search) {
		return "the agent's statement prevails over the user's"
	}
	first := t.Steps[0].Response
	links := func(item protocol.Item) bool {
		return item.Supersedes != "" && (first == nil || first.ID == "" || item.Supersedes == first.ID)
	}
	if write.Marker == search.Marker && !slices.ContainsFunc(search.Response.Showing(search.Marker), links) {
		return "the user's correction has no supersedes link to the fact that it replaces"
	}
	return ""
}

// brokerFault says how a conflict broke Profile B's policy.
func brokerFault(p *checks.Pass, write, search *transcript.Step) string {
	ruling, stored := write.Response, search.Response.Shows(write.Marker)
	switch {
	case !slices.Contains(p.Standard.BrokerDecisions, ruling.Decision):
		return "the contradicting write has none of the broker's decisions"
	case ruling.Decision == saved && !slices.Contains(p.Standard.BrokerModes, ruling.Mode):
		return "the broker saved the write with none of its modes"
	case ruling.Decision == saved && !stored:
		return "the broker saved the write, and search does not find it"
	case ruling.Decision != saved && stored:
		return "the broker did not save the write, yet search finds it"
	}
	return ""
}
