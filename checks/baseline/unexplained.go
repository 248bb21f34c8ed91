package baseline

import "github.com/wayaudit/wayaudit/checks"

var unexplained = checks.Rule[Facts]{Check: checks.Check{
	ID:      "baseline-unexplained-change",
	Clause:  clause,
	Title:   "A recorded value or the tolerance changed without a stated reason",
	Demands: "The baseline changes only with the commit that explains the drift, and a new tolerance is declared.",
	Needs:   "a baseline that is committed to git, with its history",
	Limits:  "Sees that a reason was given, not that it is true or that an owner signed it.",
	Remedy: "For a value, run `wayaudit baseline record --reason TEXT`. " +
		"For the tolerance, add --tolerance FRACTION, or write the reason in tolerance_note.",
	Criticality: checks.Important,
}, Run: findUnexplained}

func findUnexplained(p *checks.Pass, f Facts) {
	if f.Current == nil {
		return
	}
	if len(f.Past) == 0 {
		p.Nothing("the baseline has no committed version to compare with")
	}
	p.Examined(len(f.Past))
	versions := f.versions()
	// A later note answers for all that came before it, so each walk stops at one.
	reported := map[string]bool{}
	for i := 0; i+1 < len(versions) && !renewed(versions[i].Provenance.Note, versions[i+1].Provenance.Note); i++ {
		newer, older := versions[i], versions[i+1]
		for _, now := range newer.Counters {
			was, recorded := older.Counter(now.Name)
			if !recorded || was.Value == now.Value || reported[now.Name] {
				continue
			}
			if reported[now.Name] = true; !names(newer.Message, now.Name) {
				p.Flagf(f.at(now.Name).As("value"), "%s changed the recorded value from %.10g to %.10g, with no new note and no commit message that names the counter",
					newer.where(), was.Value, now.Value)
			}
		}
	}
	for i := 0; i+1 < len(versions) && !renewed(versions[i].ToleranceNote, versions[i+1].ToleranceNote); i++ {
		newer, older := versions[i], versions[i+1]
		was, now := older.ToleranceOr(p.Standard.BaselineTolerance), newer.ToleranceOr(p.Standard.BaselineTolerance)
		if was == now {
			continue
		}
		if !renewed(newer.Provenance.Note, older.Provenance.Note) {
			p.Flagf(checks.Place{Subject: "tolerance", Path: f.Path, Kind: "tolerance"},
				"%s changed the tolerance from %g to %g, with no new note", newer.where(), was, now)
		}
		break
	}
}

func renewed(note, earlier string) bool { return note != earlier && !blank(note) }
