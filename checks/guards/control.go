package guards

import (
	"github.com/wayaudit/wayaudit/checks"
)

var silentControl = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "control-never-fired",
		Clause:      "MAQS:0.5a §3.2",
		Title:       "No test shows that a safeguard catches the fault that it is for",
		Demands:     "It is not enough that a safeguard (a control) is called. A test plants the fault that it guards against, and shows that it is caught.",
		Needs:       "controls in the config, and a test report (--tests)",
		Limits:      "Sees that the named test passed, not that it ran against production's schema and flags. Controls that the config leaves out are unknown.",
		Remedy:      "Write a test that plants the fault in a copy of production and expects the control to fire, and name it under the control's `test`.",
		Criticality: checks.Critical,
		Profiles:    "ABC",
		Edition:     "0.4",
	},
	Run: func(p *checks.Pass, f Facts) {
		if f.Controls == nil {
			p.ProfileLacks("needs each verification script with a test in which it fires (controls in wayaudit.yaml); write `controls: []` if there are none")
		}
		p.Nothing("the config lists no controls")
		for _, control := range f.Controls {
			at, tests := checks.Place{Subject: control.Script, Path: f.ConfigPath}, named(control.Test)
			if len(tests) == 0 {
				p.Examined(1)
				p.Failf(at.As("unnamed"), "the control is not shown to fire: it names no test")
			}
			for _, test := range tests {
				at.Key = test
				f.judgeTest(p, at, test, "the control is not shown to fire")
			}
		}
	},
}
