package gates

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/checks/readonly"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

var readOnlyGate = Gate{
	Name:   readOnly,
	Title:  "The audit changed nothing",
	Checks: describe(readonly.Rules),
	start:  func(r *run) (func() error, error) { return r.verifySnapshot, nil },
}

func (r *run) takeSnapshot() error {
	r.snapshot = tree.NewSnapshot()
	r.snapshot.Skip = r.options.Isolation.Scratch
	if r.tree != nil {
		r.snapshot.AddTree(r.tree)
	}
	for _, output := range r.options.Isolation.Outputs {
		if err := r.admitOutput(output); err != nil {
			return err
		}
	}
	return nil
}

// admitOutput refuses a report inside the tree, unless git ignores its path.
func (r *run) admitOutput(output string) error {
	target := tree.Resolve(output)
	for _, path := range []string{output, target} {
		name, inside := r.inTree(path)
		if !inside {
			continue
		}
		ignored, err := r.tree.Ignored(name)
		if err != nil {
			return err
		}
		if !ignored {
			return fmt.Errorf("--output %s lies inside the audited tree, which an audit may not change (P10); write it elsewhere, or to a path that git ignores", output)
		}
	}
	if _, inside := r.inTree(target); !inside && r.snapshot.Covers(target) {
		return fmt.Errorf("--output %s lies inside the audited tree's git directory; write it elsewhere", output)
	}
	return nil
}

// keepOutputsOff refuses a report that would overwrite evidence or become part of it.
func (r *run) keepOutputsOff(kind, shown, path string) error {
	for _, output := range r.options.Isolation.Outputs {
		if _, inside := tree.Within(tree.Resolve(path), tree.Resolve(output)); inside {
			return fmt.Errorf("--output %s would change the evidence (%s %s); write it elsewhere", output, kind, shown)
		}
	}
	return nil
}

// watch adds evidence on disk to the snapshot. A pipe that the shell holds open
// has no state to record; any other might never be written to, so it is refused.
func (r *run) watch(kind, path string) error {
	switch info, err := os.Stat(path); {
	case err != nil: // opening it will say why
	case !info.IsDir() && !info.Mode().IsRegular():
		if err := evidence.Endless(path, info); err != nil {
			return fmt.Errorf("read %s %s: %w", kind, path, err)
		}
	default:
		r.snapshot.Add(path, path)
		if kind == "store" && !info.IsDir() {
			for _, sqliteSuffix := range []string{"-wal", "-shm", "-journal"} {
				r.snapshot.Add(path+sqliteSuffix, path+sqliteSuffix)
			}
		}
	}
	return r.keepOutputsOff(kind, path, path)
}

func (r *run) declareVolatile() error {
	for _, v := range r.config.ReadOnly.Volatile {
		e := Exception{Check: readonly.Changed.ID, Path: v.Path, Reason: v.Reason, Owner: v.Owner, Expires: v.Expires.Text, Status: exceptions.Applied}
		if r.options.NoExceptions {
			e.Status, e.Why = exceptions.Disregarded, "--no-exceptions is set"
		} else if v.Expires.Passed(r.env.Now) {
			e.Status = exceptions.Expired
		}
		r.volatile = append(r.volatile, e)
	}
	for _, glob := range r.options.Volatile {
		r.volatile = append(r.volatile, Exception{Check: readonly.Changed.ID, Path: glob, Reason: "declared with --volatile", Status: exceptions.Applied})
	}
	if r.tree != nil {
		r.tree.Volatile = r.isVolatile
	}
	return nil
}

// volatileFor returns the index of the live declaration that covers a path, or -1.
func (r *run) volatileFor(name string) int {
	return slices.IndexFunc(r.volatile, func(e Exception) bool { return e.Status == exceptions.Applied && tree.Matches(e.Path, name) })
}

func (r *run) isVolatile(name string) bool { return r.volatileFor(name) >= 0 }

func (r *run) verifySnapshot() error {
	if err := r.snapshot.Complete(r.isVolatile); err != nil {
		return err
	}
	isolation := r.options.Isolation
	facts := readonly.Facts{
		Verification: r.snapshot.Verify(),
		Redirected:   r.snapshot.Locate(isolation.Streams...),
		Confinement:  cmp.Or(isolation.Confinement, "the process was not confined; the snapshot alone vouches for the audit"),
	}
	facts.Changes = slices.DeleteFunc(facts.Changes, func(c tree.Change) bool {
		i := r.volatileFor(c.Path)
		if i >= 0 {
			r.volatile[i].Matched++
		}
		return i >= 0 || c.Kind == tree.Modified && slices.Contains(facts.Redirected, c.Path)
	})
	for _, output := range isolation.Outputs {
		if name, inside := r.inTree(output); inside {
			facts.Outputs = append(facts.Outputs, name)
		}
	}
	judge(r, readonly.Rules, facts)
	for _, name := range r.unstaged {
		r.pass(readonly.Changed).Limitf("%s is configured but not in the index, so --staged did not check it", checks.Name(name))
	}
	return nil
}
