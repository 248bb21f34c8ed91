// Package scripts judges whether each verification script and test is ever run (0.5a).
package scripts

import (
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

// Facts are the repository's scripts and what is declared about them.
type Facts struct {
	*wiring.Graph
	Standalone []wiring.Standalone
	// Tests is nil if they were not traced.
	Tests *wiring.Tests
	// Config is the path of the config, if there is one.
	Config string
}

// Rules are the checks of 0.5a.
var Rules = []checks.Rule[Facts]{deadScript, unresolvedCall, staleEntry, unrunTest}

const (
	needsRepository = "a repository (DIR)"
	noScripts       = "the repository has no verification script; if its scripts have other names, list them under scripts.include"
)

// place writes where a step is: "Makefile:12 (audit)".
func place(step wiring.Step) checks.Name {
	text := step.Path
	if step.Line > 0 {
		text += fmt.Sprintf(":%d", step.Line)
	}
	if step.Unit != "" {
		text += " (" + step.Unit + ")"
	}
	return checks.Name(text)
}

// chain returns the format and the arguments that show how a script is reached.
func chain(script wiring.Script) (format string, args []any) {
	steps := script.Chain
	for i, step := range steps {
		// Opening a file is no step of its own when the next one is in it.
		if step.Line > 0 || i == len(steps)-1 || steps[i+1].Path != step.Path {
			args = append(args, place(step))
		}
	}
	return strings.Repeat("%s -> ", len(args)-1) + "%s", args
}
