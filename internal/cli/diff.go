package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/report"
)

func newDiff() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "diff BEFORE AFTER",
		Short: "Show what is new, fixed and no longer checked between two JSON reports",
		Long: `diff compares two reports by the fingerprints of all their findings, and by their metrics.

Exit codes: 0 no regression; 1 a verdict that turned red, a new failure, or evidence that was withdrawn; 2 could not compare.`,
		Example: `  wayaudit diff last-release.json report.json
  wayaudit diff --format json last-release.json report.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two reports from audit --format json, the earlier first: wayaudit diff BEFORE AFTER")
			}
			if format != "text" && format != "json" {
				return fmt.Errorf("unknown format %q; use text or json", format)
			}
			before, _, err := readReport(args[0])
			if err != nil {
				return err
			}
			after, _, err := readReport(args[1])
			if err != nil {
				return err
			}
			diff := report.Compare(before, after)
			write := diff.WriteText
			if format == "json" {
				write = diff.WriteJSON
			}
			if err := write(cmd.OutOrStdout()); err != nil || !diff.Regression {
				return err
			}
			return errRed
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`FORMAT` on stdout: text, json")
	completeFlag(cmd, "format", oneOf("text", "json"))
	return cmd
}
