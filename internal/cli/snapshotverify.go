package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/internal/tree"
)

func newSnapshotVerify() *cobra.Command {
	var volatile []string
	cmd := &cobra.Command{
		Use:   "snapshot-verify [DIR] -- COMMAND...",
		Short: "Run a command, and show that it left a folder unchanged (P10)",
		Long: `Takes a snapshot of DIR, runs COMMAND unconfined in the working directory,
and lists what changed in DIR.

Exit codes: 0 nothing changed, 1 something changed, 2 nothing changed but
COMMAND failed, or the snapshot could not be taken.`,
		Example: `  wayaudit snapshot-verify . -- python audit.py
  wayaudit snapshot-verify /var/lib/memory -- pytest`,
		RunE: func(cmd *cobra.Command, args []string) error {
			dash := cmd.ArgsLenAtDash()
			if dash < 0 || dash > 1 || dash == len(args) {
				return errors.New("write one DIR, then --, then the command, as in: wayaudit snapshot-verify . -- make audit")
			}
			dir := "."
			if dash == 1 {
				dir = args[0]
			}
			return snapshotVerify(cmd, dir, args[dash:], func(name string) bool {
				return slices.ContainsFunc(volatile, func(glob string) bool { return tree.Matches(glob, name) })
			})
		},
	}
	addVolatileFlag(cmd, &volatile)
	return cmd
}

func snapshotVerify(cmd *cobra.Command, dir string, command []string, volatile func(string) bool) error {
	t, err := tree.Open(dir)
	if err != nil {
		return fmt.Errorf("open %s: %w", dir, err)
	}
	defer t.Close()
	snapshot := tree.NewSnapshot()
	snapshot.AddTree(t)
	if err := snapshot.Complete(volatile); err != nil {
		return err
	}

	step := exec.CommandContext(cmd.Context(), command[0], command[1:]...)
	step.Stdin, step.Stdout, step.Stderr = os.Stdin, os.Stdout, os.Stderr
	step.Cancel, step.WaitDelay = func() error { return step.Process.Signal(syscall.SIGTERM) }, 5*time.Second
	if err := step.Start(); err != nil {
		return fmt.Errorf("run %s: %w", command[0], err)
	}
	failure := step.Wait()
	if err := cmd.Context().Err(); err != nil {
		return err
	}

	listing, changed := listChanges(snapshot.Verify(), snapshot.Locate(streams()...), volatile)
	switch {
	case changed && failure != nil:
		listing += fmt.Sprintf("The command failed too: %v\n", failure)
	case failure != nil:
		return fmt.Errorf("%s failed (%w); nothing changed in %s, but a step that did not finish proves little", command[0], failure, dir)
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), listing); err != nil || !changed {
		return err
	}
	return errRed
}

// listChanges returns the verdict, with a line for each change, and whether any of them counts.
func listChanges(v tree.Verification, redirected []string, volatile func(string) bool) (text string, changed bool) {
	var lines []byte
	counted := 0
	for _, change := range v.Changes {
		excuse := ""
		switch {
		case volatile(change.Path):
			excuse = " (declared volatile)"
		case change.Kind == tree.Modified && slices.Contains(redirected, change.Path):
			excuse = " (the shell redirects this output there)"
		default:
			counted++
		}
		lines = fmt.Appendf(lines, "  %-12s %s%s\n", change.Kind, printable(change.Path), excuse)
	}
	if counted > 0 {
		return fmt.Sprintf("GATE RED: P10 failed, %d changed among %d paths\n%s", counted, v.Examined, lines), true
	}
	return fmt.Sprintf("GATE GREEN: P10 holds over %d paths\n%s", v.Examined, lines), false
}
