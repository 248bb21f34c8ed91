package inputs

import (
	"io"
	"io/fs"
	"os"
	"time"
)

// Kind is a kind of evidence that a flag, or the config key of the same name, supplies.
type Kind string

// The kinds of evidence that have a flag. Rarer evidence comes from [Set.Configured].
const (
	Export  Kind = "export"
	Store   Kind = "store"
	Before  Kind = "before"
	Deleted Kind = "deleted"
	Log     Kind = "log"
	Results Kind = "results"
	Tests   Kind = "tests"
	Probes  Kind = "probes"
	// Baseline is no list of sources, and is not in [Options.Evidence].
	Baseline Kind = "baseline"
)

// Options say where the inputs are. gates.Options describes the fields.
type Options struct {
	Dir, Config, Standard, Baseline string
	// Evidence holds the paths that the auditor's flags name.
	Evidence map[Kind][]string
	Person   Person
	// Salt is set by whoever makes a new ticket.
	Salt                 []byte
	Stdin                io.Reader
	Staged, NoExceptions bool
	Now                  time.Time
	Volatile             []string
	Isolation            Isolation
}

// Isolation describes the process that audits. gates.Isolation describes the fields.
type Isolation struct {
	Confinement, Scratch string
	Outputs              []string
	Streams              []fs.FileInfo
}

// TreeDir returns the folder to audit, or "" if evidence is audited alone.
func (o Options) TreeDir() string {
	if o.Dir != "" {
		return o.Dir
	}
	if len(ConfigsIn(os.DirFS("."))) == 0 && !o.Staged {
		for _, paths := range o.Evidence {
			if len(paths) > 0 {
				return ""
			}
		}
	}
	return "."
}
