package gates

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
	"github.com/wayaudit/wayaudit/standard"
)

func (r *run) openTree() error {
	dir := r.options.treeDir()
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
	if r.options.Staged {
		open = tree.OpenStaged
	}
	if r.tree, err = open(dir); err != nil {
		return fmt.Errorf("open %s: %w", dir, err)
	}
	return nil
}

func (r *run) loadConfig() error {
	r.config = new(config.Config)
	var source evidence.Source
	var err error
	switch name, inside := r.inTree(r.options.Config); {
	case r.options.Config == "" && r.tree == nil:
		return nil
	case r.options.Config == "":
		if source, err = r.treeSource("config", config.FileName); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		r.configDir = "."
	case inside:
		source, err = r.flaggedSource("config", r.options.Config)
		r.configDir = path.Dir(name)
	default:
		source, err = r.diskSource("config", r.options.Config)
		r.configDir, r.trusted = filepath.Dir(r.options.Config), true
	}
	if err != nil {
		return err
	}
	text, err := source.File(source.Name).ReadDocument("yaml")
	if err != nil {
		return err
	}
	r.configPath = source.Path
	r.config, err = config.Parse(source.Path, text)
	return err
}

func (r *run) loadStandard() (*standard.Standard, error) {
	switch {
	case r.options.Standard != "":
		return r.standardAt(r.options.Standard)
	case r.config.Standard == "":
		return standard.Embedded(), nil
	case !r.trusted:
		return nil, fmt.Errorf("%s: the audited tree may not choose the standard that it is judged by; pass --standard", r.configPath)
	}
	return r.standardAt(r.besideConfig(r.config.Standard))
}

func (r *run) standardAt(name string) (*standard.Standard, error) {
	if err := r.watch("standard", name); err != nil {
		return nil, err
	}
	return standard.Load(name)
}

func (r *run) findEvidence() (err error) {
	o, c := &r.options, r.config
	for _, e := range []struct {
		kind          string
		into          *[]evidence.Source
		flags, config []string
	}{
		{"export", &r.exports, o.Export, c.Export},
		{"store", &r.stores, o.Store, c.Store},
		{"before", &r.before, o.Before, c.Before},
		{"deleted", &r.deleted, o.Deleted, c.Deleted},
		{"log", &r.logs, o.Log, c.Log},
		{"results", &r.results, o.Results, c.Results},
		{"tests", &r.tests, o.Tests, c.Tests},
		{"probes", &r.probes, o.Probes, c.Probes},
	} {
		if len(e.flags) > 0 {
			*e.into, err = r.flagged(e.kind, e.flags)
		} else {
			*e.into, err = r.configured(e.kind, e.config...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// flagged returns the sources that the auditor's flags name.
func (r *run) flagged(kind string, paths []string) ([]evidence.Source, error) {
	var sources []evidence.Source
	for _, name := range paths {
		if name == "-" {
			if r.stdinUsed || r.options.Stdin == nil {
				return nil, fmt.Errorf("--%s -: standard input can be read only once; name a file", kind)
			}
			sources, r.stdinUsed = append(sources, r.ledger.Stdin(kind, r.options.Stdin)), true
			continue
		}
		source, err := r.flaggedSource(kind, name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// flaggedSource returns a path that the auditor named. Under --staged it is the
// staged version, if the index has one.
func (r *run) flaggedSource(kind, name string) (evidence.Source, error) {
	if rel, inside := r.inTree(name); inside && (r.tree.Staged || kind == "config") {
		if _, err := fs.Stat(r.tree.FS, rel); err == nil {
			return r.treeSource(kind, rel)
		}
	}
	return r.diskSource(kind, name)
}

// configured returns the sources that the config names, skipping empty names
// and, under --staged, what is not in the index.
// Paths start at the config's folder, and only the auditor's own config may leave the tree.
func (r *run) configured(kind string, paths ...string) ([]evidence.Source, error) {
	var sources []evidence.Source
	for _, name := range paths {
		if name == "" {
			continue
		}
		source, err := r.configuredSource(kind, name)
		if r.options.Staged && errors.Is(err, fs.ErrNotExist) {
			r.unstaged = append(r.unstaged, name)
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.configPath, err)
		}
		sources = append(sources, source)
	}
	return sources, nil
}

func (r *run) configuredSource(kind, name string) (evidence.Source, error) {
	if r.trusted {
		name = r.besideConfig(name)
		if rel, inside := r.inTree(name); inside {
			return r.treeSource(kind, rel)
		}
		return r.diskSource(kind, name)
	}
	rel := path.Join(r.configDir, filepath.ToSlash(name))
	if filepath.IsAbs(name) || !fs.ValidPath(rel) {
		return evidence.Source{}, fmt.Errorf("%s %s is not a relative path within the audited tree; pass it as a flag, or keep the config outside the tree", kind, name)
	}
	return r.treeSource(kind, rel)
}

func (r *run) besideConfig(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.configDir, name)
}

// inTree returns the name in the tree of a path on disk.
func (r *run) inTree(path string) (string, bool) {
	if r.tree == nil || path == "" {
		return "", false
	}
	return r.tree.Rel(path)
}

// treeSource returns evidence from the audited tree. If there is none of that
// name, the error is fs.ErrNotExist.
func (r *run) treeSource(kind, name string) (evidence.Source, error) {
	onDisk := r.tree.Dir
	if r.tree.Staged {
		onDisk = ""
	}
	source, err := r.ledger.In(kind, r.tree.FS, onDisk, name)
	if err != nil {
		return source, err
	}
	return source, r.keepOutputsOff(kind, name, filepath.Join(r.tree.Dir, name))
}

// diskSource returns evidence from anywhere on disk.
func (r *run) diskSource(kind, name string) (evidence.Source, error) {
	if err := r.watch(kind, name); err != nil {
		return evidence.Source{}, err
	}
	return r.ledger.Disk(kind, name, name)
}
