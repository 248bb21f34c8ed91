package hygiene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks/baseline"
)

// baselineNames are where a baseline is looked for. A new one takes the last.
var baselineNames = []string{"schemas/baseline.json", "baselines/baseline.json"}

func (r *run) startBaseline() (gate.Work, error) {
	if r.in.Tree == nil && r.in.Options.Baseline == "" && r.in.Config.Baseline.File == "" {
		return gate.Work{}, nil
	}
	file, err := r.readBaseline()
	if err != nil {
		return gate.Work{}, err
	}
	if file.Current == nil {
		file.OnlyMemory = r.isOnlyMemory()
		gate.Judge(r, file.Facts, baseline.Rules...)
		return gate.Work{}, nil
	}
	if err := r.readBaselinePast(file); err != nil {
		return gate.Work{}, err
	}
	if file.memoryFolders = r.memoryFolders(); r.countedMemories(file) {
		file.memoryFolders = nil
	}
	names, recordedAs := r.counterNames(file.Current), r.recordedDefinitions(file)
	return r.counting(names, func(seen gate.Seen) error {
		tolerance := file.Current.ToleranceOr(r.Env().Standard.BaselineTolerance)
		for _, name := range names {
			reading, err := r.readCounter(name, file, seen)
			if err != nil {
				return err
			}
			reading.RecordedAs = recordedAs[name]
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

// isOnlyMemory reports whether the tree is a folder of memories that was given in place of a repository.
func (r *run) isOnlyMemory() bool {
	in := r.in
	if in.Tree == nil || in.Tree.Git != nil || in.ConfigPath != "" || in.Options.Baseline != "" || len(in.Discovered.Read) == 0 {
		return false
	}
	files, err := in.Tree.Files()
	return err == nil && !slices.ContainsFunc(files, func(name string) bool {
		_, read := slices.BinarySearch(in.Discovered.Read, name)
		return !read && !strings.HasPrefix(path.Base(name), ".")
	})
}

// baselineFile is the baseline as it was found.
type baselineFile struct {
	baseline.Facts
	inputs.Location
	text []byte
	// memoryFolders are left out of a count of all files.
	memoryFolders []string
	// recordedIn is the commit that recorded the present values, if it is in reach.
	recordedIn fs.FS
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
