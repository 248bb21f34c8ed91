// Package exceptions keeps the list of accepted findings honest (§3.5).
package exceptions

import (
	"cmp"

	"github.com/wayaudit/wayaudit/checks"
)

// Exception accepts the findings of a check or of a fingerprint, or changes to a volatile path.
type Exception struct {
	Check       string `json:"check,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Path        string `json:"path,omitempty"`
	Reason      string `json:"reason"`
	Owner       string `json:"owner,omitempty"`
	Expires     string `json:"expires,omitempty"`
	Status      Status `json:"status"`
	// Why explains a status that is not plain from the other fields.
	Why string `json:"why,omitempty"`
	// Matched counts the findings accepted.
	Matched int `json:"matched"`
}

// Status is what became of an exception in one audit.
type Status string

// The statuses. Only an Applied exception accepts anything.
const (
	Applied Status = "applied"
	Expired Status = "expired"
	Unused  Status = "unused"
	// Dormant means that this run could not tell whether it is needed.
	Dormant     Status = "dormant"
	Refused     Status = "refused"
	Disregarded Status = "disregarded"
)

// Facts are the config's exceptions, once they have met the findings.
type Facts struct {
	Exceptions []Exception
	ConfigPath string
}

// Rules judges the exceptions.
var Rules = []checks.Rule[Facts]{expired, unused}

const needs = "exceptions in the config"

var expired = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "expired-exception",
		Clause:      "§3.5",
		Title:       "An exception has expired and no longer applies",
		Demands:     "Each exception is documented and justified. A justification holds until the date that its owner set.",
		Needs:       needs,
		Limits:      "Goes by the audit's clock, and does not judge how far off an expiry is.",
		Remedy:      "Fix the findings and delete the exception, or have its owner set a new date.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Examined(len(f.Exceptions))
		for _, e := range f.Exceptions {
			if e.Status == Expired {
				p.Flagf(f.place(e), "the exception expired on %s", e.Expires)
			}
		}
	},
}

var unused = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "unused-exception",
		Clause:      "§3.5",
		Title:       "An exception matches no finding",
		Demands:     "Each exception matches a finding. One that is kept after the fix would hide the fault if it came back.",
		Needs:       needs,
		Limits:      "An exception whose gate was not checked is listed as dormant, and not flagged.",
		Remedy:      "Delete the exception, or correct the check or fingerprint that it names.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Examined(len(f.Exceptions))
		for _, e := range f.Exceptions {
			if e.Status == Unused || e.Status == Refused {
				p.Flagf(f.place(e), "the exception is %s: %s", e.Status, e.Why)
			}
		}
	},
}

func (f Facts) place(e Exception) checks.Place {
	return checks.Place{Subject: cmp.Or(e.Path, e.Fingerprint, e.Check), Path: f.ConfigPath}
}
