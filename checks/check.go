// Package checks defines what a check is and what it can conclude. The checks
// themselves are in the folders below, one per subject.
//
// A check reads prepared facts and speaks only through its [Pass]. It opens no
// file, prints nothing and never exits.
package checks

import (
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/standard"
)

// Check describes one requirement. The report, `wayaudit explain`, the SARIF
// rules and docs/reference/checks.md all render from this value.
type Check struct {
	// ID is a stable kebab-case phrase that names the defect.
	ID string
	// Clause lists the clauses served, separated by spaces: "Way:P1 MAQS:E6 §2.4".
	Clause string
	// Title states the defect in one line.
	Title string
	// Demands says what the standard requires.
	Demands string
	// Needs names the evidence, and how to supply it: "an export (--export)".
	Needs string
	// Limits says what the check cannot see.
	Limits string
	// Remedy says how to fix a finding.
	Remedy string
	// Criticality orders the remediation plan.
	Criticality Criticality
	// Level is the deletion level of §3.3 that the check judges, if any.
	Level string
	// Profiles holds the letters of the profiles that are red while the check
	// lacks its evidence, such as "AB".
	Profiles string
	// FailsAnywhere is set if a finding fails even in memory that was only discovered, where all others are flags.
	FailsAnywhere bool
	// Listed is set if the findings differ in little but their subjects, which the terminal then lists in one line.
	Listed bool
	// ByFolder is set if each finding is a whole file. All are kept, and the terminal groups them by folder.
	ByFolder bool
	// Edition names the edition of the standard that brought the requirement,
	// such as "0.4". An audit by an earlier one leaves the check out. It is empty for the first.
	Edition string
	// Static is set if the check judges by reading source code alone.
	Static bool
}

// Serves reports whether the check evaluates the clause, written with or
// without its namespace.
func (c Check) Serves(clause string) bool {
	return slices.ContainsFunc(strings.Fields(c.Clause), func(own string) bool {
		_, bare, _ := strings.Cut(own, ":")
		return strings.EqualFold(own, clause) || own == "§"+clause || bare != "" && strings.EqualFold(bare, clause)
	})
}

// RequiredBy reports whether the profile with this letter needs the check's evidence.
func (c Check) RequiredBy(profile string) bool {
	return profile != "" && strings.Contains(c.Profiles, profile)
}

// Criticality is the weight that the standard gives to a clause.
type Criticality string

// The standard's three weights, heaviest first.
const (
	Critical    Criticality = "CRIT"
	Important   Criticality = "IMP"
	Recommended Criticality = "REC"
)

// Rule is a check together with its logic over facts of type F.
type Rule[F any] struct {
	Check
	Run func(*Pass, F)
}

// Stream is a check over evidence too large to hold. Each, if set, sees every
// item of type T, on any core, and keeps no reference to it. Finish, if set,
// then concludes from facts of type F.
type Stream[T, F any] struct {
	Check
	Each   func(*Pass, T)
	Finish func(*Pass, F)
}

// Env is what all checks of one audit share.
type Env struct {
	Standard *standard.Standard
	// Now is the audit's clock.
	Now time.Time
	// Profile has an empty Letter when the audit has none.
	Profile standard.Profile
	// Conformance is set when the audit asks whether the system conforms to
	// the standard, and not only whether it is damaged.
	Conformance bool
	// Keep is how many findings a check lists; zero keeps them all.
	Keep int
	// Accepted, if set, tells the findings that an exception or --since accepts.
	// They have a cap of their own, so that they cannot crowd out a new one.
	Accepted func(Fingerprint) bool
	// Excepted, if set, tells the findings of a check that a live exception accepts.
	Excepted func(check string, id Fingerprint) bool
	// Show prepares a name from the audited system for the report, by masking
	// or hashing it. Nil shows names as they are.
	Show func(string) string
	// Echo, if set, takes the place of Show for all but the path of a finding. It
	// also hides prose, since evidence can have a memory's words where a name belongs.
	Echo func(string) string
	// Stop, if set, ends the audit with an error, when a check has more findings than can be held.
	Stop func(error)
}
