package gates

import (
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Options are the auditor's choices. Each list, when empty, falls back to the
// config's key of the same name.
type Options struct {
	// Dir is the tree to audit. If it is empty, evidence named here is audited
	// alone, unless there is none or the working directory has a config.
	Dir string
	// Config is a file, by default Dir/wayaudit.yaml. Standard is a built-in edition, by default "0.3", or a file.
	Config, Standard string

	// Baseline is the 0.6a baseline; by default the config's, or one found in Dir.
	Baseline string

	// Paths of evidence. "-" is Stdin.
	Export, Store, Before, Deleted, Log, Results, Tests, Probes []string
	Stdin                                                       io.Reader

	// Person, if set, asked to be erased: nothing of theirs may remain. No config key supplies it.
	Person Person

	// Gates restricts the audit to these gates and requires each to examine something.
	Gates []string
	// Profile is A, B or C, and requires all the evidence that the profile calls for.
	// DefaultProfile applies where neither it nor the config names one.
	Profile, DefaultProfile string
	// Strict makes flags turn the verdict red.
	Strict bool
	// Staged audits the git index and not the working directory.
	Staged bool
	// NoExceptions disregards the config's exceptions.
	NoExceptions bool
	// Since holds the results of an earlier audit; then only what is new fails.
	Since []checks.Result
	// Earlier, if set, says more of the audit that Since came from.
	Earlier Earlier
	// SinceByCount compares each check with Since by the number of its findings, for a store whose ids are new on every run.
	SinceByCount bool
	// DigestTree records a digest of Dir's files, which a signed report names as a subject.
	DigestTree bool
	// Redact replaces every id and path from the audited system with a hash.
	Redact bool
	// Now is the clock; the zero value is the current time.
	Now time.Time
	// AllFindings lifts the cap on findings listed for each check.
	AllFindings bool

	// Volatile adds to the config's globs of paths that the live system changes by itself.
	Volatile []string
	// Isolation says what the caller does around the audit, for the read-only gate.
	Isolation Isolation

	// Extra holds the program's own checks.
	Extra []Extra

	// Progress, if set, is called once with a function that returns the bytes of evidence read so far.
	Progress func(bytesRead func() int64)
}

// Person says who asked to be erased.
type Person struct {
	// Subjects are their owner ids. Identifiers are e-mail addresses, phone numbers
	// or names, which no report or error prints; IdentifierFiles have one on each line.
	Subjects, Identifiers, IdentifierFiles []string
	// Ticket is a file from `wayaudit ticket`, and Secret the file with its key. Request is the reference of the erasure request.
	Ticket, Secret, Request string
}

// Earlier describes the report that an audit is compared with.
type Earlier struct {
	// Report is its file, which the new report lists among the evidence.
	Report Evidence
	// Evidence is what that audit read. The verdict is red if a kind of it is no longer supplied.
	Evidence []Evidence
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
	paths := slices.Concat(o.Export, o.Store, o.Before, o.Deleted, o.Log, o.Results, o.Tests, o.Probes)
	if dir := o.internal().Inputs.TreeDir(); dir != "" {
		return append(paths, dir)
	}
	return paths
}

func (o *Options) internal() audit.Options {
	show := Mask
	if o.Redact {
		show = Redact
	}
	return audit.Options{
		Inputs: inputs.Options{
			Dir: o.Dir, Config: o.Config, Standard: o.Standard, Baseline: o.Baseline, Stdin: o.Stdin,
			Evidence: map[inputs.Kind][]string{
				inputs.Export: o.Export, inputs.Store: o.Store, inputs.Before: o.Before, inputs.Deleted: o.Deleted,
				inputs.Log: o.Log, inputs.Results: o.Results, inputs.Tests: o.Tests, inputs.Probes: o.Probes,
			},
			Person: inputs.Person(o.Person), Staged: o.Staged, NoExceptions: o.NoExceptions, Now: o.Now, Volatile: o.Volatile, Isolation: inputs.Isolation(o.Isolation),
		},
		Gates: o.Gates, Profile: o.Profile, DefaultProfile: o.DefaultProfile, Strict: o.Strict, Since: o.Since, Earlier: audit.Earlier(o.Earlier), SinceByCount: o.SinceByCount, DigestTree: o.DigestTree,
		Redact: o.Redact, Show: show, Hide: Redact, AllFindings: o.AllFindings, Progress: o.Progress,
	}
}
