package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/canon"
	"github.com/wayaudit/wayaudit/internal/confine"
)

func newCanon() *cobra.Command {
	var options canon.Options
	var format string
	cmd := &cobra.Command{
		Use:   "canon [SUBCOMMAND] [DIR]",
		Short: "Audit the standard's own repository, in place of maqs_way_audit.py",
		Long: "Audit the standard's own repository, with the exit codes and JSON of maqs_way_audit.py.\n" +
			"To audit a memory system, use wayaudit audit.\n\nSubcommands:\n  " +
			strings.Join(canon.Subcommands(), " "),
		Example: `  wayaudit canon
  wayaudit canon replay --format json
  wayaudit canon all --full ../maqs-way`,
		Args:      cobra.MaximumNArgs(2),
		ValidArgs: canon.Subcommands(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "text" && format != "json" {
				return fmt.Errorf("unknown format %q; use text or json", format)
			}
			options.Subcommand, options.Dir = canonArguments(args)
			if options.RunsGates() {
				session, err := confine.Enter([]string{options.Dir}, nil)
				if err != nil {
					return err
				}
				defer session.Leave(nil) //nolint:errcheck // there is no output to lose
				options.Isolation = gates.Isolation{Confinement: session.Rights.String(), Scratch: session.Scratch, Streams: streams()}
			}
			result, err := canon.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			write := result.WriteText
			if format == "json" {
				write = result.WriteJSON
			}
			if err := write(cmd.OutOrStdout()); err != nil || !result.Red() {
				return err
			}
			if !canon.IsRoot(options.Dir) {
				fmt.Fprintf(cmd.ErrOrStderr(), "wayaudit: %s is not the standard's repository; name a clone of it, or audit a memory system with wayaudit audit\n", printable(options.Dir))
			}
			return errRed
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`FORMAT` on stdout: text, json")
	cmd.Flags().BoolVar(&options.Full, "full", false, "apply stricter rules, and let all run the subcommands from hygiene on too")
	cmd.Flags().StringVar(&options.Config, "config", "", "config `FILE` with the personal names that no file may hold (default DIR/wayaudit.yaml)")
	return cmd
}

// canonArguments fills in what was left out. Like the Python tool, the command
// works from any folder of the repository.
func canonArguments(args []string) (subcommand, dir string) {
	switch {
	case len(args) == 2:
		return args[0], args[1]
	case len(args) == 0:
		subcommand = canon.All
	case !slices.Contains(canon.Subcommands(), args[0]) && canon.IsRoot(args[0]):
		return canon.All, args[0]
	default:
		subcommand = args[0]
	}
	for dir, _ = os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if canon.IsRoot(dir) {
			return subcommand, dir
		}
	}
	return subcommand, "."
}
