package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpWidth is the column at which help wraps.
const helpWidth = 100

// flagGroup is the flags of one job, in the order in which help shows them.
type flagGroup struct{ title, names string }

// groupFlags makes a command's help list its flags by job. A flag of no group comes last.
func groupFlags(cmd *cobra.Command, groups ...flagGroup) {
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		usage := fmt.Sprintf("Usage:\n  %s\n\nExamples:\n%s\n", cmd.UseLine(), cmd.Example)
		shown := map[string]bool{}
		list := func(title string, names []string) {
			flags := pflag.NewFlagSet(title, pflag.ContinueOnError)
			flags.SortFlags = false
			for _, name := range names {
				if !shown[name] {
					flags.AddFlag(cmd.Flags().Lookup(name))
					shown[name] = true
				}
			}
			usage += "\n" + title + ":\n" + flags.FlagUsagesWrapped(helpWidth)
		}
		for _, group := range groups {
			list(group.title, strings.Fields(group.names))
		}
		var all []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag.Name) })
		list("Other", all)
		_, err := fmt.Fprint(cmd.OutOrStderr(), usage)
		return err
	})
}
