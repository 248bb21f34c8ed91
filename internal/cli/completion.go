package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
)

// completeAuditFlags completes the values of the flags that do not name a file.
func completeAuditFlags(cmd *cobra.Command) {
	completeFlag(cmd, "format", oneOf(formats...))
	completeFlag(cmd, "profile", oneOf("A\tpersonal assistant", "B\tenterprise", "C\tephemeral"))
	completeFlag(cmd, "now", cobra.NoFileCompletions)
	completeFlag(cmd, "gate", func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
		for _, gate := range gates.All() {
			names = append(names, cobra.CompletionWithDesc(gate.Name, gate.Title))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
	completeFlag(cmd, "output", func(_ *cobra.Command, _ []string, typed string) (prefixes []string, _ cobra.ShellCompDirective) {
		if strings.Contains(typed, "=") {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, format := range formats {
			prefixes = append(prefixes, format+"=")
		}
		return prefixes, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	})
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	// This fails only for a flag that the command does not have.
	_ = cmd.RegisterFlagCompletionFunc(name, complete)
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}
