package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
)

func addVolatileFlag(cmd *cobra.Command, globs *[]string) {
	cmd.Flags().Func("volatile", "`GLOB` of paths that a running system may change during the audit; repeatable", func(glob string) error {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return errors.New("write a path, or a glob such as data/*.log")
		}
		*globs = append(*globs, glob)
		return nil
	})
}

// addEvidenceFlags adds the flags that say what to audit.
func addEvidenceFlags(cmd *cobra.Command, o *gates.Options) {
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Export, "export", nil, "`PATH` of the memories: a Markdown folder, a SQLite file, a JSON or CSV export, or - for stdin")
	flags.StringArrayVar(&o.Store, "store", nil, "`PATH` of the database's own files, which are searched for deleted memories")
	flags.StringArrayVar(&o.Before, "before", nil, "`PATH` of an export from before a deletion")
	flags.StringArrayVar(&o.Deleted, "deleted", nil, "`FILE` that lists the deleted items")
	flags.StringArrayVar(&o.Log, "log", nil, "`PATH` of the system's logs or OpenTelemetry traces")
	flags.StringArrayVar(&o.Results, "results", nil, "`PATH` of benchmark results, such as LoCoMo's")
	flags.StringArrayVar(&o.Tests, "tests", nil, "`PATH` of test reports: JUnit XML or go test -json")
	flags.StringArrayVar(&o.Probes, "probes", nil, "`PATH` of transcripts from wayaudit probe")
	addJudgingFlags(cmd, o)
}

// addJudgingFlags adds the flags that say what evidence is judged by.
func addJudgingFlags(cmd *cobra.Command, o *gates.Options) {
	flags := cmd.Flags()
	flags.StringVar(&o.Config, "config", "", "config `FILE` (default DIR/wayaudit.yaml)")
	flags.StringVar(&o.Baseline, "baseline", "", "the `FILE` of recorded counts to compare with (default: the config's, or one found in DIR)")
	flags.StringVar(&o.Standard, "standard", "", "the edition of the standard, `0.3|0.4|FILE` (default 0.3)")
	addNowFlag(cmd, o)
}

func addNowFlag(cmd *cobra.Command, o *gates.Options) {
	cmd.Flags().Func("now", "audit as if it were `TIME`, such as 2027-01-31T12:00:00Z", func(text string) (err error) {
		if o.Now, err = time.Parse(time.RFC3339, text); err != nil {
			return errors.New("write a time such as 2027-01-31T12:00:00Z")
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
