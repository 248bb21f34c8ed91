package hygiene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks/baseline"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// baselineNames are where a baseline is looked for. A new one takes the last.
var baselineNames = []string{"schemas/baseline.json", "baselines/baseline.json"}

// How many commits are searched. A hook looks less far, to stay quick.
const (
	historyLimit       = 20_000
	stagedHistoryLimit = 200
)

func (r *run) startBaseline() (gate.Work, error) {
	if r.in.Tree == nil && r.in.Options.Baseline == "" && r.in.Config.Baseline.File == "" {
		return gate.Work{}, nil
	}
	file, err := r.readBaseline()
	if err != nil {
		return gate.Work{}, err
	}
	if file.Current == nil {
		gate.Judge(r, file.Facts, baseline.Rules...)
		return gate.Work{}, nil
	}
	if err := r.readBaselinePast(file); err != nil {
		return gate.Work{}, err
	}
	names := r.counterNames(file.Current)
	return r.counting(names, func(seen gate.Seen) error {
		tolerance := file.Current.ToleranceOr(r.Env().Standard.BaselineTolerance)
		for _, name := range names {
			reading, err := r.readCounter(name, file, seen)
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
		gate.Judge(r, file.Facts, baseline.Rules...)
		return nil
	}), nil
}

// baselineFile is the baseline as it was found.
type baselineFile struct {
	baseline.Facts
	inputs.Location
	text []byte
}

// locateBaseline says where the baseline is, or belongs.
func (r *run) locateBaseline() (inputs.Location, error) {
	if given := r.in.Options.Baseline; given != "" {
		return r.in.OnDisk(given), nil
	}
	if configured := r.in.Config.Baseline.File; configured != "" {
		at, err := r.in.Locate("baseline", configured)
		if err != nil {
			err = fmt.Errorf("%s: %w", r.in.ConfigPath, err)
		}
		return at, err
	}
	for _, name := range baselineNames {
		if _, err := fs.Lstat(r.in.Tree.FS, name); err == nil {
			return r.in.Named(name), nil
		}
	}
	return r.in.Named(baselineNames[len(baselineNames)-1]), nil
}

func (r *run) readBaseline() (*baselineFile, error) {
	at, err := r.locateBaseline()
	if err != nil {
		return nil, err
	}
	file := &baselineFile{Facts: baseline.Facts{Path: cmp.Or(at.Name, filepath.ToSlash(at.OnDisk))}, Location: at}
	source, err := r.in.Source("baseline", at)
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
	holder, names := r.in.Tree, append([]string{file.Name}, baselineNames...)
	if file.Name == "" {
		if file.Current == nil {
			return nil
		}
		var err error
		if holder, err = tree.Open(filepath.Dir(file.OnDisk)); err != nil {
			return err
		}
		defer holder.Close()
		names = []string{filepath.Base(file.OnDisk)}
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
		return r.Context().Err() == nil
	})
	switch {
	case unread != nil:
		file.Unseen = "a committed version of it cannot be read from this clone"
	case errors.Is(err, tree.ErrCutShort):
		file.Unseen = err.Error()
		return nil
	}
	return cmp.Or(err, r.Context().Err())
}

func (r *run) historyLimit() int {
	if r.in.Options.Staged {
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
