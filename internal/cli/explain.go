package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/report"
)

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [CHECK|GATE|CLAUSE]",
		Short: "Say what a check requires, needs and cannot see, and how to fix a finding",
		Example: `  wayaudit explain                  # list every check
  wayaudit explain record-schema    # one check
  wayaudit explain erasure          # the checks of a gate
  wayaudit explain P5               # the checks that serve a clause`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return report.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return report.Explain(cmd.OutOrStdout(), strings.Join(args, ""))
		},
	}
}
