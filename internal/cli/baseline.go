package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/atomicfile"
)

func newBaseline() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "baseline",
		Short:   "Record the counts that later audits are compared with",
		Example: `  wayaudit baseline record --reason "two new checks for the importer"`,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to do: wayaudit baseline record --reason TEXT")
		},
	}
	cmd.AddCommand(newBaselineRecord())
	return cmd
}

func newBaselineRecord() *cobra.Command {
	var options gates.Options
	var request gates.Recording
	cmd := &cobra.Command{
		Use:   "record [DIR] --reason TEXT",
		Short: "Count everything again, write the baseline and show the diff",
		Example: `  wayaudit baseline record --reason "two new checks for the importer"
  wayaudit baseline record --drop proposals.files --reason "proposals moved to the wiki"`,
		Args: oneDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Dir = args[0]
			}
			options.Stdin = cmd.InOrStdin()
			recorded, err := interruptible(cmd.Context(), func() (*gates.Recorded, error) {
				return gates.RecordBaseline(cmd.Context(), options, request)
			})
			if err != nil {
				return err
			}
			if err := writeRecorded(recorded); err != nil {
				return err
			}
			return showRecorded(cmd.OutOrStdout(), recorded)
		},
	}
	addEvidenceFlags(cmd, &options)
	flags := cmd.Flags()
	flags.StringVar(&request.Reason, "reason", "", "the `TEXT` that explains the change; required")
	flags.StringArrayVar(&request.Drop, "drop", nil, "stop tracking the counter `NAME`; repeatable")
	flags.Func("tolerance", "declare a new tolerance, as a `FRACTION`", func(text string) error {
		tolerance, err := strconv.ParseFloat(text, 64)
		if err != nil || tolerance < 0 || math.IsNaN(tolerance) || math.IsInf(tolerance, 0) {
			return errors.New("write a fraction, such as 0.2 for 20%")
		}
		request.Tolerance = &tolerance
		return nil
	})
	return cmd
}

// writeRecorded writes the baseline, unless that would record part of an export or undo another's change.
func writeRecorded(recorded *gates.Recorded) error {
	if recorded.CutOff != "" {
		return fmt.Errorf("the baseline was not recorded, since %s", recorded.CutOff)
	}
	if err := os.MkdirAll(filepath.Dir(recorded.Path), 0o777); err != nil {
		return err
	}
	return atomicfile.Update(recorded.Path, recorded.New, func() error {
		now, err := readText("baseline", recorded.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(now, recorded.Old) {
			return fmt.Errorf("%s was changed while this run was counting, so nothing was written; run the command again", recorded.Path)
		}
		return nil
	})
}

func showRecorded(w io.Writer, recorded *gates.Recorded) error {
	lines := append([]string{"wrote " + recorded.Path}, baselines.Diff(recorded.Old, recorded.New)...)
	lines = append(lines, recorded.Kept...)
	for i, line := range lines {
		lines[i] = printable(line)
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}
