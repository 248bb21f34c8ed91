package gates

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
)

// Options are the auditor's choices. Each list, when empty, falls back to the
// config's key of the same name.
type Options struct {
	// Dir is the tree to audit. If it is empty, evidence named here is audited
	// alone, unless there is none or the working directory has a config.
	Dir string
	// Config and Standard are files; the defaults are Dir/wayaudit.yaml and the embedded standard.
	Config, Standard string

	// Baseline is the 0.6a baseline; by default the config's, or one found in Dir.
	Baseline string

	// Paths of evidence. "-" is Stdin.
	Export, Store, Before, Deleted, Log, Results, Tests, Probes []string
	Stdin                                                       io.Reader

	// Gates restricts the audit to these gates and requires each to examine something.
	Gates []string
	// Profile is A, B or C, and requires all the evidence that the profile calls for.
	Profile string
	// Strict makes flags turn the verdict red.
	Strict bool
	// Staged audits the git index and not the working directory.
	Staged bool
	// NoExceptions disregards the config's exceptions.
	NoExceptions bool
	// Since holds the results of an earlier audit; then only what is new fails.
	Since []checks.Result
	// Redact replaces every id and path from the audited system with a hash.
	Redact bool
	// Now is the clock; the zero value is the current time.
	Now time.Time
	// AllFindings lifts the cap on findings spelled out for each check.
	AllFindings bool

	// Volatile adds to the config's globs of paths that the live system changes by itself.
	Volatile []string
	// Isolation says what the caller does around the audit, for the read-only gate.
	Isolation Isolation

	// Progress, if set, is called once with a function that returns the bytes of evidence read so far.
	Progress func(bytesRead func() int64)
}

// Isolation describes the process that audits.
type Isolation struct {
	// Confinement is the report's sentence on the rights that the process gave up.
	Confinement string
	// Scratch is the process's own temporary folder, with links resolved.
	Scratch string
	// Outputs are the files that the caller will write after the audit.
	Outputs []string
	// Streams are the files that standard output and standard error lead to.
	Streams []fs.FileInfo
}

// Paths lists the tree and the evidence that the options name.
func (o *Options) Paths() []string {
	if dir := o.treeDir(); dir != "" {
		return append(o.evidence(), dir)
	}
	return o.evidence()
}

func (o *Options) evidence() []string {
	return slices.Concat(o.Export, o.Store, o.Before, o.Deleted, o.Log, o.Results, o.Tests, o.Probes)
}

// treeDir returns the folder to audit, or "" if evidence is audited alone.
func (o *Options) treeDir() string {
	if o.Dir != "" {
		return o.Dir
	}
	if _, err := os.Stat(config.FileName); err != nil && !o.Staged && len(o.evidence()) > 0 {
		return ""
	}
	return "."
}
