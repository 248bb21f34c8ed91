package hygiene

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/gate"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Request asks for a new baseline. gates.Recording describes the fields.
type Request struct {
	Path, Reason string
	Drop         []string
	Tolerance    *float64
}

// Recorded is a new baseline that is yet to be written. gates.Recorded describes the fields.
type Recorded struct {
	Path     string
	Old, New []byte
	Kept     []string
	CutOff   string
}

// Record counts every counter of a tree anew. It calls perform once, to have
// its work done: after that of the other gates, if it needs their metrics.
func Record(a gate.Audit, request Request, perform func(work gate.Work, needsMetrics bool) error) (*Recorded, error) {
	r := &run{a, a.Inputs()}
	file, err := r.readBaseline()
	switch {
	case err != nil:
		return nil, err
	case file.Corrupt != nil:
		return nil, fmt.Errorf("%s is corrupt (%w); restore it from git, or delete it to start again", file.Path, file.Corrupt)
	case file.Name != "" && tree.Resolve(file.OnDisk) != file.OnDisk:
		return nil, fmt.Errorf("%s is reached through a link, which may lead anywhere; name the real file with --baseline", file.Path)
	}
	if err := r.readBaselinePast(file); err != nil {
		return nil, err
	}
	next, names, err := r.nextBaseline(file, request)
	if err != nil {
		return nil, err
	}
	file.memoryFolders = r.memoryFolders()
	recorded := &Recorded{Path: file.OnDisk, Old: file.text}
	count := r.counting(names, func(seen gate.Seen) (err error) {
		recorded.CutOff = r.cutOff(seen.Named)
		recorded.Kept, err = r.countInto(next, names, file, seen)
		return err
	})
	if err := perform(count, r.anyCounter(names, func(c config.BaselineCounter) bool { return c.Metric != "" })); err != nil {
		return nil, err
	}
	if len(next.Counters) == 0 {
		return nil, fmt.Errorf("no counter could be counted: %s", cmp.Or(recorded.CutOff, "define one under baseline.counters, and supply its evidence"))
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
func (r *run) nextBaseline(file *baselineFile, request Request) (next *baselines.Baseline, names []string, err error) {
	if next = file.Current; next == nil {
		next = &baselines.Baseline{Tolerance: &r.Env().Standard.BaselineTolerance, Dropped: map[string]string{}}
	}
	if names = r.counterNames(next); len(names) == 0 {
		names = r.defaultCounters()
	}
	for _, name := range request.Drop {
		if _, configured := r.in.Config.Baseline.Counters[name]; configured {
			return nil, nil, fmt.Errorf("--drop %s: %s still defines the counter; remove it there first", name, r.in.ConfigPath)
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
	if len(r.in.Exports) > 0 {
		names = append(names, recordsCounter)
	}
	return names
}

func (r *run) provenance(reason, lastNote string) (p baselines.Provenance, err error) {
	if r.in.Tree.Git != nil {
		p.Commit, err = r.in.Tree.Git.Head()
	}
	p.Commit, p.Date, p.Note = cmp.Or(p.Commit, "none"), r.Env().Now.Format(time.DateOnly), reason
	if strings.HasPrefix(lastNote, reason) {
		// An unchanged note would read as a change without a reason.
		p.Note += " (again at " + r.Env().Now.Format(time.RFC3339) + ")"
	}
	return p, err
}

// countInto gives the baseline its new values. A counter whose evidence is not at hand keeps its old one.
func (r *run) countInto(next *baselines.Baseline, names []string, file *baselineFile, seen gate.Seen) (kept []string, err error) {
	var counters []baselines.Counter
	definitions, recordedAs := map[string]string{}, map[string]string{}
	if file.Current != nil {
		recordedAs = r.recordedDefinitions(file)
	}
	for _, name := range names {
		reading, err := r.readCounter(name, file, seen)
		if err != nil {
			return nil, err
		}
		// A new file will itself be among those that a glob counts.
		c, _ := r.definition(name)
		if file.text == nil && file.Name != "" && c.Files != "" {
			reading.Value += float64(filesOf(c, file).Among(file.Name))
		}
		if c.Records || c.Metric != "" {
			reading.Lacks = cmp.Or(reading.Lacks, r.cutOff(seen.Named))
		}
		if reading.Lacks == "" {
			definitions[name] = reading.Definition
			counters = append(counters, baselines.Counter{Name: name, Value: reading.Value})
			continue
		}
		kept = append(kept, fmt.Sprintf("%s was not counted again: %s", name, reading.Lacks))
		if old, recorded := next.Counter(name); recorded {
			counters, definitions[name] = append(counters, old), cmp.Or(recordedAs[name], reading.Definition)
		}
	}
	next.Counters, next.Definitions = counters, definitions
	maps.DeleteFunc(next.Dropped, func(name, _ string) bool { return slices.Contains(names, name) })
	return kept, nil
}

// cutOff says why the exports that were read may not hold every record, and what to do; "" if they do.
func (r *run) cutOff(exports *export.Summary) string {
	for _, e := range exports.Exports {
		if e.Malformed > 0 {
			return fmt.Sprintf("%s is cut off or damaged: %d of its items cannot be read; export it again, or find them with wayaudit audit", e.Path, e.Malformed)
		}
		for _, cut := range e.Cuts {
			switch {
			case cut.Stated:
				return fmt.Sprintf("%s is cut off: %s; export all pages", cut.Path, cut.Why)
			case !r.in.Config.ExportComplete:
				return fmt.Sprintf("%s looks cut off: %s; export all of it, or set export_complete in the config if it is whole", cut.Path, cut.Why)
			}
		}
	}
	return ""
}
