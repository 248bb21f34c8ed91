package report

import (
	"fmt"

	"github.com/wayaudit/wayaudit/checks"
)

// Coverage is the worst outcome among the checks of one principle or deletion level.
type Coverage struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Outcome checks.Outcome `json:"outcome"`
	// Checked counts the checks that concluded something, out of Checks that apply.
	Checked int `json:"checked"`
	Checks  int `json:"checks"`
	// Required is set for a deletion level that the profile calls for.
	Required bool `json:"required,omitempty"`
}

// label does not let a pass of some checks stand for all.
func label(c Coverage) string {
	return word(c.Outcome) + when(c.Outcome == checks.Passed && c.Checked < c.Checks, " in part")
}

// extent says how much of a principle or level was checked.
func extent(c Coverage) string {
	return join(", ", fmt.Sprintf("%d of %s ran", c.Checked, plural(c.Checks, "check")), when(c.Required, "required"))
}
