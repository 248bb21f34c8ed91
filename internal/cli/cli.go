// Package cli is the command line, with a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/secrets"
	"github.com/wayaudit/wayaudit/internal/version"
	"github.com/wayaudit/wayaudit/report"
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
	if kept, code := confine.Keep(); kept {
		return code
	}
	tuneCollector()
	// With a handler, a closed pipe is an error from the write, and so exit code 2.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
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
		fmt.Fprintln(os.Stderr, "wayaudit:", printableLines(err.Error()))
	}
	return exitError
}

// printable makes text that holds names from the audited system safe to show:
// no secret, and no character that a terminal or a CI log would obey.
func printable(text string) string { return report.Plain(secrets.Mask(text)) }

// printableLines is printable for a message that may span lines, such as one that drafts a config.
func printableLines(text string) string {
	lines := strings.Split(strings.TrimSpace(secrets.Mask(text)), "\n")
	for i, line := range lines {
		lines[i] = report.Plain(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n")
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "wayaudit",
		Short: "Audit an AI agent's memory system against MAQS-Way",
		Long: `wayaudit reads a memory system's export, store files, repository and logs,
changes none of them, and reports what is wrong by the MAQS-Way standard.
To start, give it a folder of memories: wayaudit audit --export PATH

Exit codes: 0 GATE GREEN, 1 GATE RED, 2 could not audit.`,
		Version:           version.String(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: refuseEmpty,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		newAudit(), newPlan(), newTicket(), newInit(), newBaseline(), newSnapshotVerify(), newProbe(), newCanon(),
		newExplain(), newDiff(), newVerify(), newVersion(),
	)
	addCompletion(root)
	return root
}

// refuseEmpty stops an unset shell variable from passing for no flag, or for
// the working directory: --profile "$PROFILE" would require nothing.
func refuseEmpty(cmd *cobra.Command, args []string) (err error) {
	const advice = "is empty; give it a value or leave it out (is a shell variable unset?)"
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		list, isList := flag.Value.(pflag.SliceValue)
		if isList && (len(list.GetSlice()) == 0 || slices.Contains(list.GetSlice(), "")) || flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = fmt.Errorf("--%s %s", flag.Name, advice)
		}
	})
	// What follows -- is another program's, and completion asks about an empty word.
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	if err == nil && slices.Contains(args, "") && cmd.Name() != cobra.ShellCompRequestCmd {
		err = errors.New("an argument " + advice)
	}
	return err
}
