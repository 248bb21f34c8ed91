package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/report"
)

// reporting holds the flags that shape the report.
type reporting struct {
	format string
}

func (f *reporting) addFlags(cmd *cobra.Command, o *gates.Options) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "`FORMAT` of the report on stdout")
	flags.BoolVar(&o.AllFindings, "all-findings", false, "list every finding, not the first 100 of each check")
}

// prepare checks the flags and reads the files that they name, before the audit starts.
func (f *reporting) prepare(*gates.Options) error { return checkFormat(f.format) }

func checkFormat(format string) error {
	if format != "text" && format != "json" {
		return fmt.Errorf("unknown format %q; use text or json", format)
	}
	return nil
}

// write renders the report in one format.
func (f *reporting) write(w io.Writer, format string, r *report.Report) error {
	if format == "json" {
		return report.WriteJSON(w, r)
	}
	return report.WriteText(w, r)
}
