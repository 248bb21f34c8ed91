package audit

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/standard"
)

// judgeDiscovered judges the memory that was found in the tree apart from the
// exports, so that it neither thins out their rates nor is held to their profile.
func (r *Run) judgeDiscovered() error {
	in, err := r.in.OfDiscovered()
	if in == nil || err != nil {
		return err
	}
	gates := slices.DeleteFunc(r.selected(), func(g gate.Gate) bool { return !g.JudgesAnyMemory })
	apart := *r
	apart.in, apart.env, apart.passes = in, new(*r.env), map[string]*checks.Pass{}
	apart.env.Profile, apart.env.Conformance = standard.Profile{}, false
	for id, pass := range r.passes {
		apart.passes[id] = pass.Lenient()
	}
	if err := apart.work(gates); err != nil {
		return err
	}
	for id, pass := range r.passes {
		// Gates that did not look still report what could not be read.
		if found := apart.passes[id]; r.gateOf[id].JudgesAnyMemory || found.Result().Count > 0 {
			pass.Merge(found)
		}
	}
	return nil
}
