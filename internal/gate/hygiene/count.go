package hygiene

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks/baseline"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/tally"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// upstreamCounters are the six that the standard's own repository tracks.
func upstreamCounters() map[string]config.BaselineCounter {
	return map[string]config.BaselineCounter{
		"schemas.check_scripts":        {Files: "schemas/check_*.py"},
		"schemas.schema_json":          {Files: "schemas/*.json"},
		"conformance.vectors_valid":    {Files: "conformance/valid/*.json"},
		"conformance.vectors_invalid":  {Files: "conformance/invalid/*.json"},
		"conformance.manifest_entries": {JSON: upstreamManifest},
		"proposals.files":              {Files: "proposals/*.md"},
	}
}

const (
	upstreamManifest = "conformance/manifest.json"
	everything       = "**/*"
)

// The names that suit any system, and need no definition either.
const (
	filesCounter   = "repository.files"
	scriptsCounter = "repository.check_scripts"
	recordsCounter = "export.records"
	metricCounters = "metric."
)

// definition says what a name counts.
func (r *run) definition(name string) (config.BaselineCounter, bool) {
	return definitionIn(r.in.Config, name)
}

func definitionIn(settings *config.Config, name string) (config.BaselineCounter, bool) {
	if c, ok := settings.Baseline.Counters[name]; ok {
		return c, true
	}
	switch metric, isMetric := strings.CutPrefix(name, metricCounters); {
	case isMetric && metric != "":
		return config.BaselineCounter{Metric: metric}, true
	case name == filesCounter:
		return config.BaselineCounter{Files: everything}, true
	case name == scriptsCounter:
		return config.BaselineCounter{Files: "**/{check,verify}[_-]*"}, true
	case name == recordsCounter:
		return config.BaselineCounter{Records: true}, true
	}
	c, ok := upstreamCounters()[name]
	return c, ok
}

// describe spells a definition as the baseline records it.
func describe(c config.BaselineCounter, defined bool) string {
	switch {
	case !defined:
		return ""
	case c.Records:
		return "records"
	case c.Metric != "":
		return "metric:" + c.Metric
	case c.Files != "":
		return "files:" + path.Clean(c.Files)
	}
	return "json:" + path.Clean(c.JSON) + "#" + c.Pointer
}

// counterNames lists the recorded counters, then those that should be: the
// config's, and in a repository laid out as upstream's, the rest of its six.
func (r *run) counterNames(b *baselines.Baseline) []string {
	var names []string
	for _, c := range b.Counters {
		names = append(names, c.Name)
	}
	wanted := slices.Sorted(maps.Keys(r.in.Config.Baseline.Counters))
	if len(wanted) == 0 && r.laidOutAsUpstream() {
		wanted = slices.DeleteFunc(slices.Sorted(maps.Keys(upstreamCounters())), func(name string) bool { return b.Dropped[name] != "" })
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *run) laidOutAsUpstream() bool {
	return r.in.Tree != nil && !slices.ContainsFunc([]string{upstreamManifest, "schemas", "proposals"}, func(name string) bool {
		_, err := fs.Stat(r.in.Tree.FS, name)
		return err != nil
	})
}

// counting returns the work of reading counters, which takes the pass over the exports if one counts records.
func (r *run) counting(names []string, finish func(gate.Seen) error) gate.Work {
	work := gate.Work{Finish: finish}
	if r.anyCounter(names, func(c config.BaselineCounter) bool { return c.Records }) {
		work.Exports = []export.Observer{func() export.Visitor { return export.Visitor{} }}
	}
	return work
}

func (r *run) anyCounter(names []string, test func(config.BaselineCounter) bool) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		c, _ := r.definition(name)
		return test(c)
	})
}

// readCounter takes a counter's present value, once the other gates have finished.
func (r *run) readCounter(name string, file *baselineFile, seen gate.Seen) (reading baseline.Reading, err error) {
	c, defined := r.definition(name)
	reading = baseline.Reading{Name: name, Undefined: !defined, Definition: describe(c, defined)}
	switch {
	case !defined:
	case c.Records && len(r.in.Exports) == 0:
		reading.Lacks = "it needs an export (--export)"
	case c.Records:
		reading.Value = float64(seen.Named.Records)
	case c.Metric != "":
		var measured bool
		if reading.Value, measured = r.Metric(c.Metric); !measured {
			reading.Lacks = "this run did not measure its metric; supply that evidence, and do not leave its gate out"
		}
	case r.in.Tree == nil:
		reading.Lacks = "it needs the repository (DIR)"
	case c.Files != "":
		var names []string
		names, err = r.in.Tree.Files()
		reading.Value = float64(filesOf(c, file).Among(names...))
	default:
		reading.Value, err = r.countEntries(c)
	}
	return reading, err
}

// filesOf leaves wayaudit's own two files out of a count of everything, so
// that adopting it is no drift, and the memories too, so that saving one is
// none. A narrower glob counts what it matches.
func filesOf(c config.BaselineCounter, file *baselineFile) *tally.Files {
	if c.Files == everything {
		return tally.NewFiles(c.Files, append([]string{config.FileName, file.Name}, file.memoryFolders...)...)
	}
	return tally.NewFiles(c.Files)
}

func (r *run) countEntries(c config.BaselineCounter) (float64, error) {
	source, err := r.in.TreeSource("counted", path.Clean(c.JSON))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	file := source.File(source.Name)
	text, err := file.ReadDocument("json")
	if err != nil {
		return 0, err
	}
	n, err := tally.Entries(text, c.Pointer)
	return float64(n), file.Wrap(err)
}
