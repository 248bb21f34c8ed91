package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/plan"
)

func newPlan() *cobra.Command {
	var options gates.Options
	cmd := &cobra.Command{
		Use:   "plan [DIR]",
		Short: "List the evidence that an audit still lacks, and how to produce it",
		Long: `plan prints a checklist in Markdown, to send to the people whose system is audited: each piece of
evidence that the profile needs and the audit lacks, why, and the command that produces it. Give it
what you already have, as you would give it to audit. It gives no verdict, and exits with 0.`,
		Example: `  wayaudit plan their-repo --profile A >request.md
  wayaudit plan --export get_all.json --profile B`,
		Args: oneDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Dir = args[0]
			}
			options.Stdin = cmd.InOrStdin()
			return runPlan(cmd, options)
		},
	}
	addEvidenceFlags(cmd, &options)
	cmd.Flags().StringVar(&options.Profile, "profile", "", "the profile `A|B|C`: personal assistant, enterprise, or a system that stores nothing (default: the config's, or A)")
	completeFlag(cmd, "profile", profiles)
	return cmd
}

func runPlan(cmd *cobra.Command, options gates.Options) error {
	session, err := confine.Enter(options.Paths(), nil)
	if err != nil {
		return err
	}
	defer session.Leave(nil) //nolint:errcheck // there is nothing to write
	options.Isolation = gates.Isolation{Scratch: session.Scratch, Streams: streams()}
	checklist, err := interruptible(cmd.Context(), func() (*plan.Plan, error) { return plan.Make(cmd.Context(), options) })
	if err != nil {
		return err
	}
	return checklist.Write(cmd.OutOrStdout())
}

// planFor returns the plan command that has the evidence of an audit command. It is nil where that would name what the report hides.
func planFor(cmd *cobra.Command, o *gates.Options) []string {
	if cmd.Name() != "audit" || o.Redact || len(o.Person.Identifiers)+len(o.Person.IdentifierFiles) > 0 {
		return nil
	}
	words, shared := []string{"wayaudit", "plan"}, newPlan().Flags()
	if o.Dir != "" {
		words = append(words, gates.Mask(o.Dir))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if value != "" && shared.Lookup(flag.Name) != nil {
				words = append(words, "--"+flag.Name, gates.Mask(value))
			}
		}
	})
	return words
}
