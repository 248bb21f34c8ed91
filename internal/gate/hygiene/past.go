package hygiene

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks/baseline"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// How many commits are searched. A hook looks less far, to stay quick.
const (
	historyLimit       = 20_000
	stagedHistoryLimit = 200
)

func (r *run) historyLimit() int {
	if r.in.Options.Staged {
		return stagedHistoryLimit
	}
	return historyLimit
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
	past, err := holder.Ancestry(r.Context(), names, r.historyLimit())
	if err != nil {
		return err
	}
	if past.Cut != nil {
		file.Unseen = past.Cut.Error()
	}
	file.addVersions(past)
	return nil
}

// addVersions fills Past and Parents. A commit in which the file is absent or
// corrupt says nothing, so its neighbours are compared.
func (f *baselineFile) addVersions(past *tree.Ancestry) {
	parsed, unread := map[string]*baselines.Baseline{"": nil}, map[string]bool{}
	// standIns holds, for each ancestor, the versions that stand for it, counted from the oldest.
	standIns := make([][]int, len(past.Ancestors))
	versionsOf := func(ancestors []int) (versions []int) {
		for _, i := range ancestors {
			versions = append(versions, standIns[i]...)
		}
		slices.Sort(versions)
		return slices.Compact(versions)
	}
	for i, a := range past.Ancestors {
		if _, known := parsed[a.Content]; !known {
			text, err := readCommitted(a.Files, a.Name)
			if unread[a.Content] = err != nil; err != nil {
				f.Unseen = "a committed version of it cannot be read from this clone"
			}
			parsed[a.Content], _ = baselines.Parse(text)
		}
		standIns[i] = versionsOf(a.Parents)
		version := parsed[a.Content]
		if version == nil {
			continue
		}
		cut := a.Cut || slices.ContainsFunc(a.Parents, func(parent int) bool { return unread[past.Ancestors[parent].Content] })
		if f.Current != nil && f.recordedIn == nil && version.Provenance == f.Current.Provenance && !cut {
			f.recordedIn = a.Files
		}
		f.Past = append(f.Past, baseline.Version{Baseline: version, Commit: a.Short(), Message: a.Message, Cut: cut})
		f.Parents, standIns[i] = append(f.Parents, standIns[i]), []int{len(f.Past) - 1}
	}
	f.Parents = append(f.Parents, versionsOf(past.Heads))
	slices.Reverse(f.Past)
	slices.Reverse(f.Parents)
	for _, parents := range f.Parents {
		for i := range parents {
			parents[i] = len(f.Past) - 1 - parents[i]
		}
	}
}

// recordedDefinitions returns what each counter counted when its value was
// recorded. Where the baseline does not say, the config that was committed with it does.
func (r *run) recordedDefinitions(file *baselineFile) map[string]string {
	definitions := map[string]string{}
	var committed *config.Config
	if slices.ContainsFunc(file.Current.Counters, func(c baselines.Counter) bool { return file.Current.Definitions[c.Name] == "" }) {
		committed = r.configCommittedWith(file)
	}
	for _, c := range file.Current.Counters {
		if definitions[c.Name] = file.Current.Definitions[c.Name]; definitions[c.Name] == "" && committed != nil {
			definitions[c.Name] = describe(definitionIn(committed, c.Name))
		}
	}
	return definitions
}

// configCommittedWith returns the config of the commit that recorded the present baseline, or nil.
func (r *run) configCommittedWith(file *baselineFile) *config.Config {
	name, inside := r.in.ConfigPath, file.Name != ""
	if inside && r.in.Options.Config != "" {
		name, inside = r.in.InTree(r.in.Options.Config)
	}
	if !inside || name == "" || file.recordedIn == nil {
		return nil
	}
	text, err := readCommitted(file.recordedIn, name)
	if err != nil {
		return nil
	}
	committed, err := config.Parse(name, text)
	if err != nil {
		return nil
	}
	return committed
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
