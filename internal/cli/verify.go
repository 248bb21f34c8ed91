package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/tree"
	"github.com/wayaudit/wayaudit/report"
)

func newVerify() *cobra.Command {
	var keyPath string
	var paths []string
	cmd := &cobra.Command{
		Use:   "verify REPORT --key KEY [EVIDENCE...]",
		Short: "Check a signed report's signature and, given the evidence, its digests",
		Long: `verify checks that a report from audit --sign was signed with KEY and has not changed.

Each EVIDENCE file must be one that the report lists, byte for byte. Once a
folder is named, every file that the report lists must be found, and the
audited DIR must be among the folders, unchanged.

Exit codes: 0 verified, whatever the report's verdict; 1 not verified; 2 could not check.`,
		Example: `  wayaudit verify report.dsse.json --key auditor.pub
  wayaudit verify report.dsse.json --key auditor.pub memories.jsonl
  wayaudit verify report.dsse.json --key auditor.pub ./repository ./evidence`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || keyPath == "" {
				return errors.New("name the signed report and the signer's public key: wayaudit verify REPORT --key KEY [EVIDENCE...]")
			}
			out := cmd.OutOrStdout()
			r, err := readSigned(args[0], keyPath)
			if errors.Is(err, report.ErrSignature) {
				fmt.Fprintln(out, "NOT VERIFIED ", report.ErrSignature)
				return errRed
			} else if err != nil {
				return err
			}
			given := slices.Concat(args[1:], paths)
			match, err := gates.MatchEvidence(cmd.Context(), r.Evidence, given)
			if err != nil {
				return err
			}
			if r.Config.TreeDigest != "" {
				matchTree(&match, r.Config, given)
			}
			return printVerification(out, r, match)
		},
	}
	cmd.Flags().StringVar(&keyPath, "key", "", "the signer's Ed25519 public `KEY`, in PEM form")
	cmd.Flags().StringArrayVar(&paths, "evidence", nil, "a `PATH` of evidence, as an argument would name it; repeatable")
	return cmd
}

func readSigned(path, keyPath string) (*report.Report, error) {
	_, key, err := readKey(keyPath)
	if err != nil {
		return nil, err
	}
	data, err := readText("report", path)
	if err != nil {
		return nil, err
	}
	r, err := report.Verify(data, key)
	if err != nil {
		return nil, fmt.Errorf("read report %s: %w", path, err)
	}
	return r, nil
}

// matchTree looks for the audited tree among the folders that were given.
func matchTree(match *gates.EvidenceMatch, audited gates.Settings, given []string) {
	name := "the audited folder " + audited.Target
	folders := slices.DeleteFunc(slices.Clone(given), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	open := tree.Open
	if audited.Staged {
		open = tree.OpenStaged
	}
	isAudited := func(dir string) bool {
		t, err := open(dir)
		if err != nil {
			return false
		}
		defer t.Close()
		digest, err := t.Digest()
		return err == nil && digest == audited.TreeDigest
	}
	switch {
	case len(folders) == 0:
		match.NotGiven = append(match.NotGiven, name)
	case !slices.ContainsFunc(folders, isAudited):
		match.Faults = append(match.Faults, name+": missing or changed; no folder given has its digest")
	}
}

func printVerification(w io.Writer, r *report.Report, match gates.EvidenceMatch) error {
	verdict := "VERIFIED"
	if len(match.Faults) > 0 {
		verdict = "NOT VERIFIED"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s  the signature is good; %d of %d evidence digests match\n", verdict, match.Matched, len(r.Evidence))
	for _, fault := range match.Faults {
		fmt.Fprintf(&b, "  %s\n", report.Plain(fault))
	}
	for _, path := range match.NotGiven {
		fmt.Fprintf(&b, "  not given, so not checked: %s\n", report.Plain(path))
	}
	fmt.Fprintf(&b, "The report says %s\n", report.Plain(r.Verdict+": "+r.Summary))
	if _, err := io.WriteString(w, b.String()); err != nil || len(match.Faults) == 0 {
		return err
	}
	return errRed
}
