// Package wiring finds out what a repository's build, CI and hook files run,
// without running anything.
//
// It starts at the entry points and follows each call into the file that it
// names, with a reader for each language. Text that cannot be known, such as a
// variable that nothing sets, becomes a hole. A call with a hole is followed
// too, but whatever it reaches is only in doubt.
package wiring

import (
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/tree"
)

// Scope says what to trace. An empty Include or EntryPoints stands for the default.
type Scope struct {
	// Include selects the verification scripts. Exclude takes files out of the
	// scripts and the default entry points. Both hold globs.
	Include, Exclude []string
	// EntryPoints holds globs, each with an optional ":target".
	EntryPoints []string
	// Standalone lists scripts that people run by a documented procedure. What they call is live too.
	Standalone []string
	// ChecksOnly leaves out the scripts that are only likely to be verification.
	ChecksOnly bool
}

// Graph says how the verification scripts are reached.
type Graph struct {
	Scripts []Script
	// EntryPoints counts the files at which tracing began.
	EntryPoints int
	// Unmatched lists the globs of the scope that select no file.
	Unmatched []string
	// Unparsed lists live files that could only be searched for names.
	Unparsed []string
}

// Script is one verification script.
type Script struct {
	Path string
	// Chain leads from an entry point to the script, which is its last step.
	// It is empty if nothing reaches the script.
	Chain []Step
	// Doubt is the call in Chain that could not be resolved, if there is one.
	Doubt *Step
	// Standalone is set when the chain starts at a standalone script and not at an entry point.
	Standalone bool
	// Likely is set when only a name such as smoke.sh suggests that it is verification.
	Likely bool
}

// Live reports whether an entry point surely reaches the script.
func (s Script) Live() bool { return len(s.Chain) > 0 && s.Doubt == nil }

// Step is one call.
type Step struct {
	Path string
	Line int
	// Unit is the target, job or hook that holds the call, if the file has such parts.
	Unit string
	// Call is the call as written, shortened.
	Call string
}

// Trace follows the calls from the entry points. It reads only files that are
// reached, and stops as soon as every script is.
func (r Repo) Trace(ctx context.Context, scope Scope) (*Graph, error) {
	scripts, err := r.Scripts(scope)
	if err != nil {
		return nil, err
	}
	t, g := newTracer(ctx, r, scripts), new(Graph)
	for _, glob := range scope.Include {
		if !slices.ContainsFunc(r.Files, func(name string) bool { return tree.Matches(glob, name) }) {
			g.Unmatched = append(g.Unmatched, glob)
		}
	}
	if len(t.scripts) == 0 {
		return g, nil
	}
	defer t.readAhead()()
	t.start(scope, g)
	t.drain(&t.sure)
	for _, name := range scope.Standalone {
		frame{tracer: t, dir: root, standalone: true}.program(name, "")
	}
	t.drain(&t.sure)
	if t.drain(&t.doubtful); t.err != nil {
		return nil, t.err
	}
	for _, name := range t.scripts {
		script := t.script(name)
		script.Likely = len(scope.Include) == 0 && !namedAsCheck(name)
		g.Scripts = append(g.Scripts, script)
	}
	slices.Sort(t.unparsed)
	g.Unparsed = slices.Compact(t.unparsed)
	return g, nil
}
