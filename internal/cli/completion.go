package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
)

// addCompletion adds cobra's own command, with examples. Without a shell that
// it knows, cobra would print the help as if that were the script.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() != "completion" {
			continue
		}
		cmd.Example = `  source <(wayaudit completion bash)
  wayaudit completion zsh >"${fpath[1]}/_wayaudit"
  wayaudit completion fish >~/.config/fish/completions/wayaudit.fish`
		cmd.Args = cobra.ArbitraryArgs
		cmd.RunE = func(*cobra.Command, []string) error {
			return errors.New("name the shell: wayaudit completion bash, zsh, fish or powershell")
		}
	}
}

// completeAuditFlags completes the values of the flags that do not name a file.
func completeAuditFlags(cmd *cobra.Command) {
	completeFlag(cmd, "format", oneOf(formats...))
	completeFlag(cmd, "since-by", oneOf("fingerprint", "count"))
	completeFlag(cmd, "profile", profiles)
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

var profiles = oneOf("A\tpersonal assistant", "B\tenterprise", "C\tephemeral")
