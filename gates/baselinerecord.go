package gates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Recording is a request for a new baseline.
type Recording struct {
	// Path is where it belongs; by default where an audit would look for it.
	Path string
	// Reason explains the new values, and whatever else changes.
	Reason string
	// Drop names the counters to stop tracking.
	Drop []string
	// Tolerance, if set, replaces the declared one.
	Tolerance *float64
}

// Recorded is a new baseline that is yet to be written.
type Recorded struct {
	// Path is its place on disk.
	Path string
	// Old is the text that is there now; nil if there is none.
	Old, New []byte
	// Kept says, for each counter that could not be counted anew, why not.
	Kept []string
}

// RecordBaseline counts every counter of a tree anew. It writes nothing.
func RecordBaseline(ctx context.Context, options Options, request Recording) (*Recorded, error) {
	if strings.TrimSpace(request.Reason) == "" {
		return nil, errors.New("a baseline changes only for a stated reason; give one with --reason TEXT")
	}
	options.Dir, options.Baseline = cmp.Or(options.Dir, "."), cmp.Or(request.Path, options.Baseline)
	r := newRun(ctx, options)
	defer r.close()
	if err := r.prepare(); err != nil {
		return nil, err
	}
	file, err := r.readBaseline()
	switch {
	case err != nil:
		return nil, err
	case file.Corrupt != nil:
		return nil, fmt.Errorf("%s is corrupt (%w); restore it from git, or delete it to start anew", file.Path, file.Corrupt)
	case file.name != "" && tree.Resolve(file.onDisk) != file.onDisk:
		return nil, fmt.Errorf("%s is reached through a link, which may lead anywhere; name the real file with --baseline", file.Path)
	}
	if err := r.readBaselinePast(file); err != nil {
		return nil, err
	}
	next, names, err := r.nextBaseline(file, request)
	if err != nil {
		return nil, err
	}
	recorded := &Recorded{Path: file.onDisk, Old: file.text}
	if recorded.Kept, err = r.countInto(next, names, file); err != nil {
		return nil, err
	}
	if len(next.Counters) == 0 {
		return nil, errors.New("no counter could be counted; define one under baseline.counters, and supply its evidence")
	}
	// A counter that was deleted by hand is explained by this reason too.
	file.Current = next
	for _, deletion := range file.Deletions() {
		if !deletion.Explained {
			next.Dropped[deletion.Counter] = request.Reason
		}
	}
	recorded.New, err = next.Marshal()
	return recorded, err
}

// nextBaseline returns the new baseline, still with the old values, and the counters that it will hold.
func (r *run) nextBaseline(file *baselineFile, request Recording) (next *baselines.Baseline, names []string, err error) {
	if next = file.Current; next == nil {
		next = &baselines.Baseline{Tolerance: &r.env.Standard.BaselineTolerance, Dropped: map[string]string{}}
	}
	if names = r.counterNames(next); len(names) == 0 {
		names = r.defaultCounters()
	}
	for _, name := range request.Drop {
		if _, configured := r.config.Baseline.Counters[name]; configured {
			return nil, nil, fmt.Errorf("--drop %s: %s still defines the counter; remove it there first", name, r.configPath)
		}
		if !slices.Contains(names, name) && !hadCounter(file, name) {
			return nil, nil, fmt.Errorf("--drop %s: the baseline never had such a counter; it has %s", name, strings.Join(names, ", "))
		}
		next.Dropped[name] = request.Reason
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		if _, defined := r.definition(name); !defined {
			next.Dropped[name] = request.Reason
			return true
		}
		return slices.Contains(request.Drop, name)
	})
	if request.Tolerance != nil {
		next.Tolerance, next.ToleranceNote = request.Tolerance, request.Reason
	}
	next.Provenance, err = r.provenance(request.Reason, next.Provenance.Note)
	return next, names, err
}

func hadCounter(file *baselineFile, name string) bool {
	for _, version := range file.Past {
		if _, had := version.Counter(name); had {
			return true
		}
	}
	return false
}

func (r *run) defaultCounters() []string {
	names := []string{filesCounter, scriptsCounter}
	if len(r.exports) > 0 {
		names = append(names, recordsCounter)
	}
	return names
}

func (r *run) provenance(reason, lastNote string) (p baselines.Provenance, err error) {
	if r.tree.Git != nil {
		p.Commit, err = r.tree.Git.Head()
	}
	p.Commit, p.Date, p.Note = cmp.Or(p.Commit, "none"), r.env.Now.Format(time.DateOnly), reason
	if strings.HasPrefix(lastNote, reason) {
		// An unchanged note would read as a change without a reason.
		p.Note += " (again at " + r.env.Now.Format(time.RFC3339) + ")"
	}
	return p, err
}

// countInto gives the baseline its new values. A counter whose evidence is not at hand keeps its old one.
func (r *run) countInto(next *baselines.Baseline, names []string, file *baselineFile) (kept []string, err error) {
	var measuring []Gate
	if r.anyCounter(names, func(c config.BaselineCounter) bool { return c.Metric != "" }) {
		measuring = slices.DeleteFunc(All(), func(g Gate) bool { return g.Name == hygieneGate.Name || g.Name == readOnly })
	}
	r.observeFor(names)
	if err := r.runGates(measuring); err != nil {
		return nil, err
	}
	var counters []baselines.Counter
	for _, name := range names {
		reading, err := r.readCounter(name, file)
		if err != nil {
			return nil, err
		}
		// A new file will itself be among those that a glob counts.
		if c, _ := r.definition(name); file.text == nil && file.name != "" && c.Files != "" {
			reading.Value += float64(filesOf(c, file).Among(file.name))
		}
		if reading.Lacks == "" {
			counters = append(counters, baselines.Counter{Name: name, Value: reading.Value})
			continue
		}
		kept = append(kept, fmt.Sprintf("%s was not counted anew: %s", name, reading.Lacks))
		if old, recorded := next.Counter(name); recorded {
			counters = append(counters, old)
		}
	}
	next.Counters = counters
	maps.DeleteFunc(next.Dropped, func(name, _ string) bool { return slices.Contains(names, name) })
	return kept, nil
}
