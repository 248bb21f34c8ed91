// Package cli is the command line, with a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit codes, the same for every command and format.
const (
	exitGreen = 0
	exitRed   = 1
	exitError = 2
)

// errRed ends a command that has done its job and printed a red verdict.
var errRed = errors.New("the verdict is red")

// Main runs the process's command line and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch err := newRoot().ExecuteContext(ctx); {
	case err == nil:
		return exitGreen
	case errors.Is(err, errRed):
		return exitRed
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "wayaudit: interrupted; no report was written")
	default:
		fmt.Fprintln(os.Stderr, "wayaudit:", err)
	}
	return exitError
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "wayaudit",
		Short: "Audit an AI agent's memory system against MAQS-Way",
		Long: `wayaudit reads a memory system's export, store files, repository and logs,
changes none of them, and writes the MAQS-Way §3.5 report.

Exit codes: 0 GATE GREEN, 1 GATE RED, 2 could not audit.`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		newAudit(), newInit(), newBaseline(), newSnapshotVerify(), newProbe(), newCanon(),
		newExplain(), newDiff(), newVerify(), newVersion(),
	)
	return root
}
