// Package inputs finds what an audit was given: the tree, the config, the
// standard and the evidence. Everything enters the snapshot before it is read,
// and the ledger as it is read.
package inputs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
	"github.com/wayaudit/wayaudit/internal/signing"
	"github.com/wayaudit/wayaudit/internal/tree"
	"github.com/wayaudit/wayaudit/standard"
)

// Set is the inputs of one audit.
type Set struct {
	Options Options
	// Tree is nil when evidence is audited alone.
	Tree     *tree.Tree
	Snapshot *tree.Snapshot
	Volatile Volatile
	// Config is the zero value, and ConfigPath empty, where there is no config.
	Config     *config.Config
	ConfigPath string
	Standard   *standard.Standard

	// The evidence that a flag or the config names.
	Exports, Stores, Before, Deleted, Logs, Results, Tests, Probes []evidence.Source
	// Found holds the Engram stores in the tree that nobody named, once [Set.Discover] has run.
	Found []evidence.Source
	// Discovered is the rest of what was found: Markdown and SQLite memory.
	Discovered Discovery
	// Unstaged lists the configured evidence that --staged did not find in the index.
	Unstaged []string
	// Absent lists the evidence that the config calls local, and this machine lacks.
	Absent []string

	// Person is nil unless somebody was named who asked to be erased.
	Person *person.Person

	// Reader reads any export, with the config's field mapping.
	Reader export.Reader

	ledger *evidence.Ledger
	// configDir is where the config's relative paths start, and trusted says
	// that the config is the auditor's own and so may name any file.
	configDir string
	trusted   bool
	stdinUsed bool
}

// Open finds the inputs, which will be read through the ledger. The caller closes the set.
func Open(ledger *evidence.Ledger, options Options) (*Set, error) {
	in := &Set{Options: options, ledger: ledger}
	for _, step := range []func() error{in.openTree, in.takeSnapshot, in.loadPerson, in.loadConfig, in.loadStandard, in.findEvidence, in.keepPipes} {
		if err := step(); err != nil {
			in.Close()
			return nil, in.Person.HideIn(evidence.BlameScratch(err))
		}
	}
	in.declareVolatile()
	in.Reader = export.NewReader(in.Config.Mapping)
	in.Reader.MaxRecords = in.Config.Records.MaxRecords
	in.Reader.MappingLast = slices.ContainsFunc(in.Outranking(), func(kind Kind) bool { return kind == Export || kind == Before })
	return in, nil
}

// Close releases the tree.
func (in *Set) Close() {
	if in.Tree != nil {
		in.Tree.Close()
	}
}

func (in *Set) openTree() error {
	dir := in.Options.TreeDir()
	if dir == "" {
		return nil
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such folder; name the repository to audit", dir)
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is a file, but DIR is the folder to audit; for an export write --export %[1]s, once for each file", dir)
	}
	open := tree.Open
	if in.Options.Staged {
		open = tree.OpenStaged
	}
	opened, err := open(dir)
	if err != nil {
		return fmt.Errorf("open %s: %w", dir, err)
	}
	in.Tree = opened
	return nil
}

// supply joins a kind of evidence to its sources, and to the paths that the config gives for it.
type supply struct {
	kind       Kind
	sources    *[]evidence.Source
	configured []string
}

func (in *Set) evidence() []supply {
	c := in.Config
	return []supply{
		{Export, &in.Exports, c.Export}, {Store, &in.Stores, c.Store}, {Before, &in.Before, c.Before}, {Deleted, &in.Deleted, c.Deleted},
		{Log, &in.Logs, c.Log}, {Results, &in.Results, c.Results}, {Tests, &in.Tests, c.Tests}, {Probes, &in.Probes, c.Probes},
	}
}

func (in *Set) findEvidence() (err error) {
	for _, e := range in.evidence() {
		if flags := in.Options.Evidence[e.kind]; len(flags) > 0 {
			*e.sources, err = in.flagged(string(e.kind), flags)
		} else {
			*e.sources, err = in.Configured(string(e.kind), e.configured...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Erasure reports whether the audit is told of a deletion, after which an export may rightly be empty.
func (in *Set) Erasure() bool { return len(in.Before)+len(in.Deleted) > 0 || in.Person != nil }

// Keyring returns the config's public keys.
func (in *Set) Keyring() (signing.Keyring, error) {
	keys, err := signing.NewKeyring(in.Config.Keys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.ConfigPath, err)
	}
	return keys, nil
}
