// Package audit is one run: the passes that the gates share, exceptions,
// --since, the verdict and conformance. It knows no gate by name.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/prose"
)

// findingsKept is how many findings a check lists unless asked for all.
const findingsKept = 100

// Options are the auditor's choices. gates.Options describes the fields.
type Options struct {
	Inputs                      inputs.Options
	Gates                       []string
	Profile, DefaultProfile     string
	Since                       []checks.Result
	Earlier                     Earlier
	Strict, Redact, AllFindings bool
	SinceByCount, DigestTree    bool
	// Show prepares a name from the audited system for the report.
	Show func(string) string
	// Hide replaces what the report may not show at all.
	Hide     func(string) string
	Progress func(bytesRead func() int64)
}

// Earlier is gates.Earlier.
type Earlier struct {
	Report   evidence.Entry
	Evidence []evidence.Entry
}

// UsageError is an error whose message holds nothing of the audited system.
type UsageError struct{ error }

// Run is one audit.
type Run struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	options Options
	ledger  *evidence.Ledger
	in      *inputs.Set
	env     *checks.Env

	gates []gate.Gate
	// required names the gates that the user asked for.
	required []string
	// gateOf and passes have an entry for each check's id.
	gateOf map[string]*gate.Gate
	passes map[string]*checks.Pass
	// later gives the edition of each check that the audit's standard does not include.
	later map[string]string

	seen gate.Seen
	// exportsRead is set if any gate wanted the exports that the user named.
	exportsRead bool
	blocks      []string
	guards      []guards.Guard
	erasure     *gate.Erasure
	revision    revision
}

// Open prepares an audit by some gates. The caller closes it.
func Open(ctx context.Context, gates []gate.Gate, options Options) (*Run, error) {
	ctx, stop := context.WithCancelCause(ctx)
	r := &Run{ctx: ctx, stop: stop, options: options, ledger: evidence.NewLedger(ctx), gates: gates}
	if options.Progress != nil {
		options.Progress(r.ledger.BytesRead)
	}
	if options.Inputs.Now.IsZero() {
		options.Inputs.Now = time.Now().UTC().Truncate(time.Second)
	}
	var err error
	if r.in, err = inputs.Open(r.ledger, options.Inputs); err == nil {
		err = cmp.Or(r.prepareChecks(), r.selectGates(), r.keepEdition())
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	r.startPasses()
	return r, nil
}

// Close releases the inputs.
func (r *Run) Close() {
	r.stop(nil)
	r.ledger.Close()
	if r.in != nil {
		r.in.Close()
	}
}

// Audit runs the gates that were asked for, and gives the verdict.
func (r *Run) Audit() (*Result, error) {
	isSelfCheck := func(g gate.Gate) bool { return g.Stage == gate.SelfCheck }
	if err := r.work(slices.DeleteFunc(r.selected(), isSelfCheck)); err != nil {
		return nil, err
	}
	if r.in.Person != nil && r.erasure == nil {
		return nil, UsageError{errors.New("a person was named, and nothing was searched for them; supply --store or --export, and add erasure to any --gate")}
	}
	if err := r.recheckWithoutConfig(); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.judgeDiscovered(), r.readRevision()); err != nil {
		return nil, err
	}
	last := *r // so that its passes, which read nothing, leave what the others saw
	if err := last.work(slices.DeleteFunc(r.selected(), func(g gate.Gate) bool { return !isSelfCheck(g) })); err != nil {
		return nil, err
	}
	r.blocks = last.blocks
	return r.conclude()
}

// Perform does a piece of work with no verdict: after that of the ordinary gates, if it needs their metrics.
func (r *Run) Perform(work gate.Work, needsMetrics bool) error {
	gates := slices.DeleteFunc(slices.Clone(r.gates), func(g gate.Gate) bool { return !needsMetrics || g.Stage != gate.Ordinary })
	return r.work(append(gates, gate.Gate{Stage: gate.AfterMetrics, Start: func(gate.Audit) (gate.Work, error) { return work, nil }}))
}

func (r *Run) prepareChecks() error {
	r.env = &checks.Env{
		Standard: r.in.Standard, Now: r.in.Options.Now, Keep: findingsKept, Show: r.options.Show, Accepted: r.accepted(), Excepted: r.excepts, Stop: r.stop,
	}
	if person := r.in.Person; person != nil {
		r.env.Show = func(name string) string { return r.options.Show(person.Hide(name)) }
	}
	if r.options.AllFindings {
		r.env.Keep = 0
	}
	if letter := cmp.Or(r.options.Profile, r.in.Config.Profile, r.options.DefaultProfile); letter != "" {
		if r.env.Profile, r.env.Conformance = r.in.Standard.Profiles[strings.ToUpper(letter)]; !r.env.Conformance {
			return r.blame(r.options.Profile != "", fmt.Errorf("unknown profile %q; use A (personal assistant), B (enterprise) or C (ephemeral)", letter))
		}
	}
	return nil
}

func (r *Run) startPasses() {
	r.gateOf, r.passes = map[string]*gate.Gate{}, map[string]*checks.Pass{}
	start := func(g *gate.Gate) {
		env := new(*r.env)
		if g.Uncapped {
			env.Keep = 0
		}
		// The titles of tests and the commands of a pipeline are sentences by nature, and no memory.
		if reads(inputs.Export, inputs.Store, inputs.Log, inputs.Results, inputs.Probes)(*g) {
			env.Echo = r.echo
		}
		for _, check := range g.Checks {
			r.gateOf[check.ID], r.passes[check.ID] = g, checks.NewPass(check, env)
			if r.skipsHook(*g) {
				r.passes[check.ID].Nothing("it is left out under --staged, to keep the hook quick; --gate %s asks for it", g.Name)
			}
		}
	}
	for i := range r.gates {
		start(&r.gates[i])
	}
	start(&Exceptions)
}

// echo is show for a value from the evidence, which may be a memory's own words and no name.
func (r *Run) echo(value string) string {
	if prose.IsSentence(value) && !r.ledger.Names(value) {
		return r.options.Hide(r.in.Person.Hide(value))
	}
	return r.show(value)
}

// show prepares a name from the audited system for the report.
func (r *Run) show(name string) string {
	if name == "" {
		return ""
	}
	return r.env.Show(name)
}
