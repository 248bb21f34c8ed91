package inputs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// flagged returns the sources that the auditor's flags name.
func (in *Set) flagged(kind string, paths []string) ([]evidence.Source, error) {
	var sources []evidence.Source
	for _, name := range paths {
		if name == "-" {
			if in.stdinUsed || in.Options.Stdin == nil {
				return nil, fmt.Errorf("--%s -: standard input can be read only once; name a file", kind)
			}
			sources, in.stdinUsed = append(sources, in.ledger.Stdin(kind, in.Options.Stdin)), true
			continue
		}
		source, err := in.flaggedSource(kind, name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// flaggedSource returns a path that the auditor named. Under --staged it is the
// staged version of each file that has one.
func (in *Set) flaggedSource(kind, name string) (evidence.Source, error) {
	if rel, inside := in.InTree(name); inside && (in.Tree.Staged || kind == "config") {
		if _, err := fs.Stat(in.Tree.FS, rel); err == nil {
			return in.wholeSource(kind, rel)
		}
	}
	return in.diskSource(kind, name)
}

// Configured returns the sources that the config names, skipping empty names,
// what is local to another machine and, under --staged, what is not in the index.
func (in *Set) Configured(kind string, paths ...string) ([]evidence.Source, error) {
	var sources []evidence.Source
	for _, name := range paths {
		if name == "" {
			continue
		}
		var source evidence.Source
		at, err := in.Locate(kind, name)
		if err == nil {
			source, err = in.configuredSource(kind, at)
		}
		if in.Options.Staged && errors.Is(err, fs.ErrNotExist) {
			in.Unstaged = append(in.Unstaged, name)
			continue
		}
		if slices.Contains(in.Config.Local, name) && errors.Is(err, fs.ErrNotExist) {
			in.Absent = append(in.Absent, name)
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.ConfigPath, err)
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// ConfiguredFiles lists the files of the sources that the config names.
func (in *Set) ConfiguredFiles(kind string, paths []string) ([]evidence.File, error) {
	sources, err := in.Configured(kind, paths...)
	if err != nil {
		return nil, err
	}
	return evidence.Files(sources)
}

// Document reads the small file that the config names or, if it names none, the
// first of the usual ones that the tree has. With neither, the file is nil.
func (in *Set) Document(kind, format, named string, usual ...string) (file *evidence.File, text []byte, err error) {
	sources, err := in.Configured(kind, named)
	for _, name := range usual {
		if named != "" || in.Tree == nil || len(sources) > 0 {
			break
		}
		if source, failed := in.TreeSource(kind, name); !errors.Is(failed, fs.ErrNotExist) && !errors.Is(failed, syscall.ENOTDIR) {
			sources, err = []evidence.Source{source}, failed
		}
	}
	if err != nil || len(sources) == 0 {
		return nil, nil, err
	}
	file = new(sources[0].File(sources[0].Name))
	text, err = file.ReadDocument(format)
	return file, text, err
}

// Location is where a file is, or belongs.
type Location struct {
	// Name is its name in the tree; empty if it lies outside.
	Name   string
	OnDisk string
}

// Locate applies the one rule for the paths that a config names: they start at
// the config's folder, and only the auditor's own config may leave the tree.
func (in *Set) Locate(kind, name string) (Location, error) {
	if in.trusted {
		return in.OnDisk(in.besideConfig(name)), nil
	}
	rel := path.Join(in.configDir, filepath.ToSlash(name))
	if filepath.IsAbs(name) || !fs.ValidPath(rel) {
		return Location{}, fmt.Errorf("%s %s is not a relative path within the audited tree; pass it as a flag, or keep the config outside the tree", kind, name)
	}
	return in.Named(rel), nil
}

// Named returns the location of a name in the tree.
func (in *Set) Named(name string) Location { return Location{name, filepath.Join(in.Tree.Dir, name)} }

// OnDisk returns the location of a path that the auditor gave.
func (in *Set) OnDisk(path string) Location {
	if name, inside := in.InTree(path); inside {
		return in.Named(name)
	}
	return Location{OnDisk: path}
}

// Source returns the evidence at a location.
func (in *Set) Source(kind string, at Location) (evidence.Source, error) {
	if at.Name != "" {
		return in.TreeSource(kind, at.Name)
	}
	return in.diskSource(kind, at.OnDisk)
}

func (in *Set) besideConfig(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.configDir, name)
}

// InTree returns the name in the tree of a path on disk.
func (in *Set) InTree(path string) (string, bool) {
	if in.Tree == nil || path == "" {
		return "", false
	}
	return in.Tree.Rel(path)
}

// TreeSource returns evidence from the audited tree. If there is none of that
// name, the error is fs.ErrNotExist.
func (in *Set) TreeSource(kind, name string) (evidence.Source, error) {
	onDisk := in.Tree.Dir
	if in.Tree.Staged {
		onDisk = ""
	}
	source, err := in.ledger.In(kind, in.Tree.FS, onDisk, name)
	if err != nil {
		return source, err
	}
	return source, in.refuseOverwrite(kind, name, filepath.Join(in.Tree.Dir, name))
}

// diskSource returns evidence from anywhere on disk.
func (in *Set) diskSource(kind, name string) (evidence.Source, error) {
	if err := in.watch(kind, name); err != nil {
		return evidence.Source{}, err
	}
	return in.ledger.Disk(kind, name, name)
}
