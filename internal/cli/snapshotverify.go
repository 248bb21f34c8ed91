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
		Short: "Run a command, and show that it left a folder unchanged",
		Long: `Takes a snapshot of DIR, runs COMMAND with your usual rights in the working directory,
and lists what changed in DIR.

Exit codes: 0 nothing changed, 1 something changed, 2 nothing changed but
COMMAND failed, or the snapshot could not be taken, or --volatile leaves next
to nothing to watch.`,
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
				return tree.MatchesAny(volatile, name)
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
	if err := refuseUnwatched(t, snapshot, volatile); err != nil {
		return err
	}
	exits := snapshot.Exits()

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

	listing, changed := listChanges(snapshot, volatile)
	for _, link := range exits {
		listing += fmt.Sprintf("  not covered  %s (a link that leads out of the folder; a write through it is not seen)\n", printable(link))
	}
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

// refuseUnwatched stops a run that could prove nothing.
func refuseUnwatched(t *tree.Tree, snapshot *tree.Snapshot, volatile func(string) bool) error {
	if snapshot.Count(volatile) == 0 {
		return nil
	}
	t.Volatile = volatile
	share, err := t.WatchedFiles(volatile)
	if err == nil && share.Negligible() {
		return errors.New("--volatile leaves less than a tenth of the folder's files watched, which would prove nothing; " +
			"declare only the files that change, or run the command on a copy")
	}
	return err
}

// listChanges returns the verdict, with a line for each change, and whether any of them counts.
func listChanges(snapshot *tree.Snapshot, volatile func(string) bool) (text string, changed bool) {
	v, redirected, unwatched := snapshot.Verify(), snapshot.Locate(streams()...), snapshot.Count(volatile)
	paths := fmt.Sprintf("%d paths", v.Examined-unwatched)
	if unwatched > 0 {
		paths += fmt.Sprintf("; %d more are declared volatile", unwatched)
	}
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
		return fmt.Sprintf("GATE RED: P10 failed, %d changed among %s\n%s", counted, paths, lines), true
	}
	return fmt.Sprintf("GATE GREEN: P10 holds over %s\n%s", paths, lines), false
}
