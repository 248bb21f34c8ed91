package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/report"
)

func newAudit() *cobra.Command {
	var options gates.Options
	var reporting reporting
	cmd := &cobra.Command{
		Use:   "audit [DIR]",
		Short: "Audit a repository and its evidence, and write the report",
		Example: `  wayaudit audit . --export memories.jsonl
  wayaudit audit --export after.json --before before.json --store ./data`,
		Args: oneDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Dir = args[0]
			}
			options.Stdin = cmd.InOrStdin()
			if err := reporting.prepare(&options); err != nil {
				return err
			}
			audit, err := gates.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			r := report.New(audit)
			if err := reporting.write(cmd.OutOrStdout(), reporting.format, r); err != nil {
				return err
			}
			if r.Verdict == report.Red {
				return errRed
			}
			return nil
		},
	}
	addEvidenceFlags(cmd, &options)
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Gates, "gate", nil, "run only the gate `NAME`, and require it; repeatable")
	flags.StringVar(&options.Profile, "profile", "", "require all the evidence that profile `A|B|C` calls for")
	flags.BoolVar(&options.Strict, "strict", false, "let flags turn the verdict red too")
	reporting.addFlags(cmd, &options)
	return cmd
}

// addEvidenceFlags adds the flags that say what to audit.
func addEvidenceFlags(cmd *cobra.Command, o *gates.Options) {
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Export, "export", nil, "`PATH` of the memories: a file, a folder or - for stdin")
	flags.StringArrayVar(&o.Store, "store", nil, "`PATH` of the store's own files, searched for deleted memories")
	flags.StringArrayVar(&o.Before, "before", nil, "`PATH` of an export from before a deletion")
	flags.StringArrayVar(&o.Deleted, "deleted", nil, "`FILE` that lists the deleted items")
	flags.StringArrayVar(&o.Log, "log", nil, "`PATH` of logs")
	flags.StringArrayVar(&o.Results, "results", nil, "`PATH` of benchmark runs")
	flags.StringArrayVar(&o.Tests, "tests", nil, "`PATH` of test reports")
	flags.StringArrayVar(&o.Probes, "probes", nil, "`PATH` of probe transcripts")
	flags.StringVar(&o.Config, "config", "", "config `FILE` (default DIR/wayaudit.yaml)")
	flags.StringVar(&o.Standard, "standard", "", "the standard as a JSON `FILE` (default: the built-in one)")
	flags.Func("now", "the clock, as an RFC 3339 `TIME`", func(text string) (err error) {
		if o.Now, err = time.Parse(time.RFC3339, text); err != nil {
			return fmt.Errorf("write a time such as %s", "2027-01-31T12:00:00Z")
		}
		return nil
	})
}

// oneDir refuses what a shell glob after a path flag leaves behind.
func oneDir(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("got %d paths where one DIR belongs (%s, %s); if a shell glob made them, name their folder or repeat the flag for each file",
			len(args), args[0], args[1])
	}
	return nil
}
