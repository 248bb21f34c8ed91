package damage

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

const needsEarlier = "an export and an earlier one (--export, --before)"

var storeWiped = stream{
	Check: checks.Check{
		ID:          "store-wiped",
		Clause:      "§2.5",
		Title:       "Most of the earlier memories are gone",
		Demands:     "An update, a migration or a restart loses no memories.",
		Needs:       needsEarlier,
		Limits:      "A flag, since they may have been deleted on purpose. Each Markdown file of five entries or more, and each block of Letta, is also compared alone. In the audit of an erasure, with --deleted or --store, it is raised only if the memories of several people are all gone.",
		Remedy:      "If nobody deleted them, restore a backup before the system writes again.",
		Criticality: checks.Critical,
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		const few = 3
		switch then, now := f.Earlier.Records, f.Summary.Records; {
		case !f.Earlier.Read:
		case f.Erasure && !f.Earlier.ManyOwners, f.Erasure && now > 0:
			p.Examined(then)
		default:
			if p.Examined(then); then >= few && 2*now < then {
				p.Flagf(checks.Place{Subject: "records", Path: f.Export}, "the earlier export has %d records, and this one has %d", then, now)
			} else if !f.Erasure && f.Earlier.Kept > 0 {
				reportEmptied(p, f.Earlier.Emptied)
			}
		}
	},
}

func reportEmptied(p *checks.Pass, emptied []integrity.Emptied) {
	for _, e := range emptied {
		if e.Then == 0 {
			p.Flagf(placeAt(e.Mention, "block"), "the block had a text in this earlier export, and now is empty")
		} else {
			p.Flagf(placeAt(e.Mention, "file"), "the file had %d entries in this earlier export, and now has %d", e.Then, e.Now)
		}
	}
}

var lostMetadata = stream{
	Check: checks.Check{
		ID:          "lost-metadata",
		Clause:      "Way:P2",
		Title:       "A memory lost its owner or its metadata",
		Demands:     "A change adds to what is known of a memory, and erases none of it.",
		Needs:       needsEarlier,
		Limits:      "Compares which keys have a value, by a short hash, so it can miss one lost key among many. A lost key is a flag, since it may have been removed on purpose.",
		Remedy:      "Restore the fields from the earlier export, and have an update merge into the stored record in place of replacing it.",
		Criticality: checks.Important,
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		if p.Examined(f.Earlier.Kept); f.Earlier.Read {
			p.Nothing("the two exports have no record in common")
		}
		for _, loss := range f.Earlier.Losses {
			switch {
			case loss.Owner:
				p.Failf(placeAt(loss.Mention, "owner"), "the memory had an owner in this earlier export and now has none, so its owner can neither find nor erase it")
			case loss.All:
				p.Flagf(placeAt(loss.Mention, "metadata"), "the memory had metadata in this earlier export and now has none")
			default:
				p.Flagf(placeAt(loss.Mention, "metadata"), "the memory has lost %d of the metadata keys that it had in this earlier export", loss.Keys)
			}
		}
	},
}
