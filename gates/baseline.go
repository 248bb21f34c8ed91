package gates

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks/baseline"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

var baselineChecks = describe(baseline.Rules)

// baselineNames are where a baseline is looked for. A new one takes the last.
var baselineNames = []string{"schemas/baseline.json", "baselines/baseline.json"}

// How many commits are searched. A hook looks less far, to stay quick.
const (
	historyLimit       = 20_000
	stagedHistoryLimit = 200
)

func startBaseline(r *run) (func() error, error) {
	if r.tree == nil && r.options.Baseline == "" && r.config.Baseline.File == "" {
		return nil, nil
	}
	file, err := r.readBaseline()
	if err != nil {
		return nil, err
	}
	if file.Current == nil {
		judge(r, baseline.Rules, file.Facts)
		return nil, nil
	}
	if err := r.readBaselinePast(file); err != nil {
		return nil, err
	}
	names := r.counterNames(file.Current)
	r.observeFor(names)
	return func() error {
		tolerance := file.Current.ToleranceOr(r.env.Standard.BaselineTolerance)
		for _, name := range names {
			reading, err := r.readCounter(name, file)
			if err != nil {
				return err
			}
			was, recorded := file.Current.Counter(name)
			drifted := func(now float64) bool { return baselines.Exceeds(was.Value, now, tolerance) }
			if recorded && !reading.Undefined && reading.Lacks == "" && drifted(reading.Value) {
				reading.Since = r.driftSince(name, file, drifted)
			}
			file.Readings = append(file.Readings, reading)
		}
		judge(r, baseline.Rules, file.Facts)
		return nil
	}, nil
}

// baselineFile is the baseline as it was found.
type baselineFile struct {
	baseline.Facts
	// name is its name in the tree; empty if it lies outside.
	name   string
	onDisk string
	text   []byte
}

// locateBaseline says where the baseline is, or belongs.
func (r *run) locateBaseline() (*baselineFile, error) {
	name, onDisk := baselineNames[len(baselineNames)-1], r.options.Baseline
	switch configured := r.config.Baseline.File; {
	case onDisk != "":
	case configured != "" && r.trusted:
		onDisk = r.besideConfig(configured)
	case configured != "":
		if name = path.Join(r.configDir, filepath.ToSlash(configured)); filepath.IsAbs(configured) || !fs.ValidPath(name) {
			return nil, fmt.Errorf("%s: baseline %s is not a relative path within the audited tree; pass it with --baseline", r.configPath, configured)
		}
	default:
		if i := slices.IndexFunc(baselineNames, func(name string) bool {
			_, err := fs.Lstat(r.tree.FS, name)
			return err == nil
		}); i >= 0 {
			name = baselineNames[i]
		}
	}
	if onDisk != "" {
		var inside bool
		if name, inside = r.inTree(onDisk); !inside {
			return &baselineFile{Facts: baseline.Facts{Path: filepath.ToSlash(onDisk)}, onDisk: onDisk}, nil
		}
	}
	return &baselineFile{Facts: baseline.Facts{Path: name}, name: name, onDisk: filepath.Join(r.tree.Dir, name)}, nil
}

func (r *run) readBaseline() (*baselineFile, error) {
	file, err := r.locateBaseline()
	if err != nil {
		return nil, err
	}
	var source evidence.Source
	if file.name != "" {
		source, err = r.treeSource("baseline", file.name)
	} else {
		source, err = r.diskSource("baseline", file.onDisk)
	}
	if err == nil {
		if file.text, err = source.File(source.Name).ReadDocument("baseline"); err == nil {
			file.Current, err = baselines.Parse(file.text)
		}
	}
	switch {
	case errors.Is(err, baselines.ErrNewer):
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	case err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.As(err, &file.Corrupt):
		return nil, err
	}
	return file, nil
}

// readBaselinePast reads the committed versions, from whichever repository holds the file.
func (r *run) readBaselinePast(file *baselineFile) error {
	holder, names := r.tree, append([]string{file.name}, baselineNames...)
	if file.name == "" {
		if file.Current == nil {
			return nil
		}
		var err error
		if holder, err = tree.Open(filepath.Dir(file.onDisk)); err != nil {
			return err
		}
		defer holder.Close()
		names = []string{filepath.Base(file.onDisk)}
	}
	if holder.Git == nil {
		file.Unseen = "it is not in a git repository"
		return nil
	}
	var unread error
	err := holder.History(names, r.historyLimit(), func(rev tree.Revision) bool {
		if rev.Name == "" {
			return true
		}
		var text []byte
		if text, unread = readCommitted(rev.Files, rev.Name); unread != nil {
			return false
		}
		// A version that was corrupt says nothing; its neighbours are compared.
		if version, err := baselines.Parse(text); err == nil {
			file.Past = append(file.Past, baseline.Version{Baseline: version, Commit: rev.Short(), Message: rev.Message})
		}
		return r.ctx.Err() == nil
	})
	switch {
	case unread != nil:
		file.Unseen = "a committed version of it cannot be read from this clone"
	case errors.Is(err, tree.ErrCutShort):
		file.Unseen = err.Error()
		return nil
	}
	return cmp.Or(err, r.ctx.Err())
}

func (r *run) historyLimit() int {
	if r.options.Staged {
		return stagedHistoryLimit
	}
	return historyLimit
}

// readCommitted returns the text of a file in an earlier commit.
func readCommitted(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return evidence.ReadAll(evidence.Text(file))
}
