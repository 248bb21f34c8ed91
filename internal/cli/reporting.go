package cli

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/report"
)

var formats = []string{"text", "json", "html", "markdown", "sarif", "junit", "github", "dsse", "attestation", "remedy"}

// verboseVariable stands in for --verbose where the command line is another's, as in a hook.
const verboseVariable = "WAYAUDIT_VERBOSE"

// reporting holds the flags that shape the report.
type reporting struct {
	format, since, sinceBy, sign string
	quiet, verbose               bool
	outputs                      []string

	cmd  *cobra.Command
	dir  string
	key  ed25519.PrivateKey
	plan []string
	// signed is the format that is written as an envelope, if any.
	signed string
}

func (f *reporting) addFlags(cmd *cobra.Command, o *gates.Options) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "`FORMAT` on stdout: "+strings.Join(formats, ", "))
	flags.StringArrayVar(&f.outputs, "output", nil, "also write the report as `FORMAT=PATH`; repeatable")
	flags.BoolVar(&o.Strict, "strict", false, "let flags turn the verdict red too")
	flags.StringVar(&f.since, "since", "", "fail only on findings that are new since this earlier JSON `REPORT`")
	flags.StringVar(&f.sinceBy, "since-by", "fingerprint", "compare with --since by `fingerprint|count`; count suits a store that gets new ids on every run")
	flags.StringVar(&f.sign, "sign", "", "sign the JSON report with this Ed25519 `KEY` in PEM form, as a DSSE envelope")
	flags.BoolVar(&o.NoExceptions, "no-exceptions", false, "ignore the config's exceptions, and do not take the word of a config inside DIR")
	flags.BoolVar(&o.Redact, "redact", false, "replace every id and path from the audited system with a hash")
	flags.BoolVar(&o.AllFindings, "all-findings", false, "list every finding, not only the first few of each check")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print only the verdict and the failures")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "print every gate, metric, note and fingerprint; or set "+verboseVariable+"=1")
	completeAuditFlags(cmd)
}

// prepare checks the flags and reads the files that they name, before the audit starts.
func (f *reporting) prepare(o *gates.Options) error {
	f.dir, f.plan = cmp.Or(o.Dir, "."), planFor(f.cmd, o)
	if err := checkFormat(f.format); err != nil {
		return err
	}
	if f.quiet && f.verbose {
		return errors.New("--quiet and --verbose contradict each other; leave one out")
	}
	f.verbose = f.verbose || !f.quiet && os.Getenv(verboseVariable) == "1"
	switch o.SinceByCount = f.sinceBy == "count"; {
	case !o.SinceByCount && f.sinceBy != "fingerprint":
		return fmt.Errorf("unknown --since-by %q; use fingerprint or count", f.sinceBy)
	case o.SinceByCount && f.since == "":
		return errors.New("--since-by count needs the earlier report; add --since REPORT")
	}
	if f.since != "" {
		earlier, file, err := readReport(f.since)
		if err != nil {
			return fmt.Errorf("--since: %w", err)
		}
		file.Kind, file.Format = "since", "report"
		o.Since, o.Earlier = earlier.Results.Checks, gates.Earlier{Report: file, Evidence: earlier.Evidence}
	}
	o.DigestTree = f.cmd.Flags().Changed("sign")
	return f.prepareSigning()
}

// prepareSigning decides where the envelope goes: where dsse was asked for, or
// else in place of the JSON report, or else to stdout.
func (f *reporting) prepareSigning() (err error) {
	flags := f.cmd.Flags()
	asked := func(format string) bool {
		return f.format == format || slices.ContainsFunc(f.outputs, func(o string) bool { return strings.HasPrefix(o, format+"=") })
	}
	switch signing := flags.Changed("sign"); {
	case !signing && asked("dsse"):
		return errors.New("format dsse needs --sign KEY")
	case !signing:
		return nil
	case asked("dsse"):
		f.signed = "dsse"
	case asked("json"):
		f.signed = "json"
	case flags.Changed("format"):
		return fmt.Errorf("--sign cannot sign format %s; add --output dsse=PATH", f.format)
	default:
		f.format, f.signed = "dsse", "dsse"
	}
	f.key, err = readPrivateKey(f.sign)
	return err
}

func checkFormat(format string) error {
	if !slices.Contains(formats, format) {
		return fmt.Errorf("unknown format %q; %s", format, suggest.Hint(format, formats))
	}
	return nil
}

// write renders the report in one format.
func (f *reporting) write(w io.Writer, format string, r *report.Report) error {
	switch format {
	case f.signed:
		return report.WriteSigned(w, r, f.key)
	case "json":
		return report.WriteJSON(w, r)
	case "html":
		return report.WriteHTML(w, r)
	case "markdown":
		return report.WriteMarkdown(w, r)
	case "sarif":
		return report.WriteSARIF(w, r, f.locate)
	case "junit":
		return report.WriteJUnit(w, r)
	case "attestation":
		return report.WriteAttestation(w, r, f.key)
	case "remedy":
		return report.WriteRemedy(w, r)
	case "github":
		return report.WriteGitHub(w, r, f.locate)
	}
	if f.verbose {
		return report.WriteText(w, r)
	}
	return report.Brief{Quiet: f.quiet, Plan: f.plan}.Write(w, r)
}
