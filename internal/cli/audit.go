package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/report"
)

func newAudit() *cobra.Command {
	var options gates.Options
	var reporting reporting
	cmd := &cobra.Command{
		Use:   "audit [DIR]",
		Short: "Audit memories, a store's files or a repository, and write the report",
		Long: `audit checks whatever you give it, changes none of it, and says what it could not check.
DIR is a repository; with no DIR and no evidence, it is the working directory.

Exit codes: 0 GATE GREEN, 1 GATE RED, 2 could not audit.`,
		Example: `  wayaudit audit --export ~/.claude/projects/shop/memory
  wayaudit audit . --export memories.jsonl
  wayaudit audit --export after.json --before before.json --store ./data
  wayaudit audit --store ./data --subject cust-anna --identifier anna@example.org
  wayaudit audit . --output json=../release.json --output html=../release.html
  wayaudit audit . --since ../release.json
  wayaudit audit --staged`,
		Args: oneDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Dir = args[0]
			}
			options.Stdin = cmd.InOrStdin()
			if err := reporting.prepare(&options); err != nil {
				return err
			}
			outputs, err := parseOutputs(reporting.outputs, flagFiles(cmd, "sign", "since"))
			if err != nil {
				return err
			}
			return runAudit(cmd, options, &reporting, outputs)
		},
	}
	addEvidenceFlags(cmd, &options)
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Gates, "gate", nil, "run only the gate `NAME`, and be red if it has nothing to check; repeatable")
	flags.StringVar(&options.Profile, "profile", "", "require all the evidence for profile `A|B|C`: personal assistant, enterprise, or a system that stores nothing")
	flags.BoolVar(&options.Staged, "staged", false, "audit what is staged for the next commit")
	addVolatileFlag(cmd, &options.Volatile)
	addPersonFlags(cmd, &options.Person)
	flags.StringVar(&options.Person.Ticket, "ticket", "", "a `FILE` from wayaudit ticket, in place of --before; needs --secret")
	flags.StringVar(&options.Person.Request, "request", "", "your reference `REF` for the erasure request, shown by --format attestation")
	reporting.addFlags(cmd, &options)
	groupFlags(cmd,
		flagGroup{"Check memories", "export"},
		flagGroup{"Check that deleted memories are gone", "store before deleted"},
		flagGroup{"Check that one person was erased (with --store)", "subject identifier identifiers ticket secret request"},
		flagGroup{"Gate a commit or a release", "staged since since-by strict gate baseline"},
		flagGroup{"Audit against the whole standard", "profile standard log results tests probes no-exceptions"},
		flagGroup{"Shape the report", "quiet verbose all-findings format output redact sign"},
	)
	return cmd
}

// runAudit audits under confinement. The files are written before stdout, so
// that a reader who closes the pipe early does not cost them.
func runAudit(cmd *cobra.Command, options gates.Options, reporting *reporting, outputs *outputs) (err error) {
	defer outputs.close()
	if options.Redact {
		defer func() { err = redacted(err) }()
	}
	session, err := confine.Enter(options.Paths(), outputs.paths())
	if err != nil {
		return err
	}
	defer session.Leave(nil) //nolint:errcheck // only after another error, which is the one to show
	options.Isolation = gates.Isolation{
		Confinement: session.Rights.String(), Scratch: session.Scratch, Outputs: outputs.paths(), Streams: streams(),
	}
	progress := startProgress(os.Stderr)
	options.Progress = progress.watch
	audit, err := interruptible(cmd.Context(), func() (*gates.Audit, error) { return gates.Run(cmd.Context(), options) })
	progress.stop()
	if err != nil {
		return err
	}
	r := report.New(audit)
	if err := outputs.write(session, func(w io.Writer, format string) error { return reporting.write(w, format, r) }); err != nil {
		return err
	}
	if err := reporting.write(cmd.OutOrStdout(), reporting.format, r); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	if r.Verdict == report.Red {
		return errRed
	}
	return nil
}

// interruptible returns as soon as ctx ends, even if work is blocked on a read.
// work is left behind, so it must have nothing to undo.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// streams describes what standard output and standard error lead to.
func streams() (files []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}
