package gates

import (
	"io"
	"time"

	"github.com/wayaudit/wayaudit/checks"
)

// Options are the auditor's choices. Each list, when empty, falls back to the
// config's key of the same name.
type Options struct {
	// Dir is the tree to audit. If it is empty, evidence named here is audited
	// alone, unless there is none or the working directory has a config.
	Dir string
	// Config and Standard are files; the defaults are Dir/wayaudit.yaml and the embedded standard.
	Config, Standard string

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

	// Progress, if set, is called once with a function that returns the bytes of evidence read so far.
	Progress func(bytesRead func() int64)
}

func (o *Options) namesEvidence() bool {
	return len(o.Export)+len(o.Store)+len(o.Before)+len(o.Deleted)+len(o.Log)+len(o.Results)+len(o.Tests)+len(o.Probes) > 0
}
