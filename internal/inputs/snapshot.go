package inputs

import (
	"fmt"
	"os"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// sqliteSuffixes end the names of the files that are part of the database beside them.
var sqliteSuffixes = []string{"-wal", "-shm", "-journal"}

func (in *Set) takeSnapshot() error {
	in.Snapshot = tree.NewSnapshot()
	in.Snapshot.Skip = in.Options.Isolation.Scratch
	if in.Tree != nil {
		in.Snapshot.AddTree(in.Tree)
	}
	for _, output := range in.Options.Isolation.Outputs {
		if err := in.admitOutput(output); err != nil {
			return err
		}
	}
	return nil
}

// admitOutput refuses a report inside the tree, unless git ignores its path.
func (in *Set) admitOutput(output string) error {
	target := tree.Resolve(output)
	for _, path := range []string{output, target} {
		name, inside := in.InTree(path)
		if !inside {
			continue
		}
		ignored, err := in.Tree.Ignored(name)
		if err != nil {
			return err
		}
		if !ignored {
			return fmt.Errorf("--output %s lies inside the audited tree, which an audit may not change (P10); write it elsewhere, or to a path that git ignores", output)
		}
	}
	if _, inside := in.InTree(target); !inside && in.Snapshot.Covers(target) {
		return fmt.Errorf("--output %s lies inside the audited tree's git directory; write it elsewhere", output)
	}
	return nil
}

// refuseOverwrite refuses a report that would overwrite evidence or become part of it.
func (in *Set) refuseOverwrite(kind, shown, path string) error {
	for _, output := range in.Options.Isolation.Outputs {
		input, target := tree.Resolve(path), tree.Resolve(output)
		_, inside := tree.Within(input, target)
		if inside || slices.ContainsFunc(sqliteSuffixes, func(suffix string) bool { return input+suffix == target }) {
			return fmt.Errorf("--output %s would change the evidence (%s %s); write it elsewhere", output, kind, shown)
		}
	}
	return nil
}

// watch adds evidence on disk to the snapshot. A pipe that the shell holds open
// has no state to record; any other might never be written to, so it is refused.
func (in *Set) watch(kind, path string) error { return in.watchAs(kind, path, path) }

// watchAs is watch for a path that the report spells as shown.
func (in *Set) watchAs(kind, shown, path string) error {
	switch info, err := os.Stat(path); {
	case err != nil: // opening it will say why
	case !info.IsDir() && !info.Mode().IsRegular():
		if err := evidence.Endless(path, info); err != nil {
			return fmt.Errorf("read %s %s: %w", kind, shown, err)
		}
	default:
		in.Snapshot.Add(shown, path)
		if kind == "store" && !info.IsDir() {
			for _, sqliteSuffix := range sqliteSuffixes {
				in.Snapshot.Add(shown+sqliteSuffix, path+sqliteSuffix)
			}
		}
	}
	return in.refuseOverwrite(kind, shown, path)
}
