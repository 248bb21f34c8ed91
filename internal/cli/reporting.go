package cli

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/evidence"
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
	outputs, _ := flags.GetStringArray("output")
	asked := func(format string) bool {
		return f.format == format || slices.ContainsFunc(outputs, func(o string) bool { return strings.HasPrefix(o, format+"=") })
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

// locate is a [report.Locator]. A finding's path starts at DIR or, if a flag
// gave it, at the working directory. A CI job runs in the repository's root.
func (f *reporting) locate(path string) string {
	if path == "" {
		return ""
	}
	for _, file := range []string{filepath.Join(f.dir, path), path} {
		if info, err := os.Lstat(file); err != nil || info.IsDir() {
			continue
		}
		for _, root := range []string{".", f.dir} {
			if rel, inside := below(root, file); inside {
				return rel
			}
		}
	}
	return ""
}

// below returns the path of file from root, if it lies there.
func below(root, file string) (string, bool) {
	root, rootErr := filepath.Abs(root)
	file, fileErr := filepath.Abs(file)
	rel, err := filepath.Rel(root, file)
	return filepath.ToSlash(rel), errors.Join(rootErr, fileErr, err) == nil && filepath.IsLocal(rel)
}

func readReport(path string) (*report.Report, gates.Evidence, error) {
	data, file, err := readFile("report", path)
	if err != nil {
		return nil, file, err
	}
	r, err := report.Parse(data)
	if err != nil {
		return nil, file, fmt.Errorf("read report %s: %w", path, err)
	}
	return r, file, nil
}

// maxReport bounds a report that is read back, in bytes.
const maxReport = 1 << 30

// readText reads a report or a key in any form that evidence may have, such as gzip or UTF-16.
func readText(kind, path string) ([]byte, error) {
	data, _, err := readFile(kind, path)
	return data, err
}

// readFile is readText that also returns the file's digest.
func readFile(kind, path string) (data []byte, file gates.Evidence, err error) {
	ledger := evidence.NewLedger(context.Background())
	defer ledger.Close()
	source, err := ledger.Disk(kind, path, path)
	if err != nil {
		return nil, file, err
	}
	if source.IsDir() {
		return nil, file, fmt.Errorf("read %s %q: not a file", kind, path)
	}
	err = source.File(source.Name).ReadText(func(r io.Reader) (evidence.Content, error) {
		if data, err = io.ReadAll(io.LimitReader(r, maxReport+1)); len(data) > maxReport {
			err = fmt.Errorf("larger than the limit of %d MiB", maxReport>>20)
		}
		return evidence.Content{}, err
	})
	if err != nil {
		return nil, file, err
	}
	return data, ledger.Entries()[0], nil
}
