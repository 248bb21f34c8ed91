package wiring

import (
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// frame is a place in a live file, with the state of the process that runs it.
// It is passed by value, so a reader changes only its own copy.
type frame struct {
	*tracer
	Step
	caller *frame
	// doubt is the first call on the way here that could not be resolved.
	doubt *Step

	// dir is the working directory, as [frame.abs] spells it.
	dir string
	// env is shared between frames and never changed.
	env variables
	// library is set in code that was imported or collected as a test.
	library bool
	// standalone is set in all that a standalone script leads to.
	standalone bool
	// selection is that of the test runner that is being followed.
	selection suite.Selection
	// exact is set where a comparison of two fixed texts decides a branch.
	exact bool
	depth int
}

// variables holds the values that each name may have.
type variables map[string][]string

func (v variables) with(more variables) variables {
	merged := make(variables, len(v)+len(more))
	maps.Copy(merged, v)
	maps.Copy(merged, more)
	return merged
}

// enter queues the reading of a file, or of one unit in it. how holds whatever
// else the reading depends on, so that a repeated call is read once. A library
// is read once for all who import it.
func (f frame) enter(file, unit string, how []string, read func(frame)) {
	callee, isNew := f.callee(file, unit, how)
	if !isNew {
		return
	}
	queue := &f.sure
	if f.doubt != nil {
		queue = &f.doubtful
	}
	*queue = append(*queue, func() { callee.visit(read) })
}

// callee returns the frame at the start of a unit, unless the unit has been called like this before.
func (f frame) callee(file, unit string, how []string) (callee *frame, isNew bool) {
	key := file + "\n" + unit
	if f.library = f.library && lex.LanguageOf(file) != lex.Unknown; !f.library {
		key += fmt.Sprint("\n", how, f.dir, f.env)
	}
	if f.doubt != nil && !f.seen[key] {
		key += "?"
	}
	if f.seen[key] || !f.spend(10+len(key)/64) {
		return nil, false
	}
	f.seen[key] = true
	callee = new(f)
	callee.caller, callee.Step, callee.depth = new(f), Step{Path: file, Unit: unit}, 0
	return callee, true
}

// visit reads the unit at whose start the frame is.
func (f *frame) visit(read func(frame)) {
	if !f.tracesTests() && f.isScript(f.Path) && f.reached[f.Path] == nil {
		f.reached[f.Path] = f
	}
	unit := unitName{f.Path, f.Unit}
	if f.visits[unit]++; f.done() || f.abandoned[unit] {
		return
	}
	if f.statements = 0; f.visits[unit] <= maxVisits {
		read(*f)
	}
	if f.statements > maxStatements || f.visits[unit] > maxVisits {
		f.abandon()
	}
}

// abandon searches the frame's file for names, once, in place of all further readings of its unit.
func (f frame) abandon() {
	f.abandoned[unitName{f.Path, f.Unit}] = true
	f.giveUp(f.text(f.Path))
}

// imported reports whether a sure call has queued the file as a library.
func (t *tracer) imported(file string) bool { return t.seen[file+"\n"] }

// unsure returns the frame with its current call in doubt.
func (f frame) unsure() frame {
	if f.doubt == nil {
		f.doubt = new(f.Step)
	}
	return f
}

// at returns the frame at a line of its file.
func (f frame) at(line int) frame {
	f.Line = line
	return f
}

// calling returns the frame at a call that is written so.
func (f frame) calling(text string) frame {
	f.Call = text
	return f
}

// shown returns the step with its call as one short line.
func (s Step) shown() Step {
	const longest = 100
	if len(s.Call) > longest {
		s.Call = strings.ToValidUTF8(s.Call[:longest], "") + "…"
	}
	s.Call = strings.Join(strings.Fields(strings.NewReplacer(hole, "…", root, ".").Replace(s.Call)), " ")
	return s
}

// in returns the frame with another working directory.
func (f frame) in(dir string) frame {
	f.dir = f.abs(dir)
	return f
}

// home is the folder of the frame's file.
func (f frame) home() string { return path.Dir(rooted(f.Path)) }

// spend counts work, and reports whether the trace may go on.
func (f frame) spend(steps int) bool {
	if f.steps += steps; f.err == nil && f.steps > maxSteps {
		f.err = fmt.Errorf("trace %s: the repository's calls take more than the limit of %d steps to follow; narrow scripts.entry_points", f.Path, maxSteps)
	}
	if f.err == nil {
		f.err = f.ctx.Err()
	}
	return f.err == nil
}

// ownText returns the text of the frame's file, if it is small enough to parse.
func (f frame) ownText() string {
	text := f.text(f.Path)
	if len(text) > maxParsed {
		f.abandon()
		return ""
	}
	return text
}
