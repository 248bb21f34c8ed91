package inputs

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/config"
)

// The auditor outranks the audited: a config inside the tree is the audited
// party's word, and may not hide anything in the evidence that a flag supplied.

// AuditorsConfig reports whether the config lies outside the tree.
func (in *Set) AuditorsConfig() bool { return in.trusted }

// Outranking lists the kinds of evidence that flags supplied to an audit whose config lies inside the tree.
func (in *Set) Outranking() (kinds []Kind) {
	if in.ConfigPath == "" || in.trusted {
		return nil
	}
	for kind, paths := range in.Options.Evidence {
		if len(paths) > 0 {
			kinds = append(kinds, kind)
		}
	}
	if in.Options.Baseline != "" {
		kinds = append(kinds, Baseline)
	}
	slices.Sort(kinds)
	return kinds
}

// WithoutTreeConfig returns the inputs as they would be without the part of the tree's
// config that could hide a finding, and the kinds of evidence that it could hide
// one in. It returns nil where there is no such part.
func (in *Set) WithoutTreeConfig() (*Set, []Kind) {
	flagged, again := in.Outranking(), *in
	again.Tree, again.Found, again.Discovered = nil, nil, Discovery{}
	switch {
	case len(flagged) == 0:
		return nil, nil
	case in.Options.NoExceptions:
		// A declaration excuses what would be a finding without it, as an exception does.
		again.Config, again.Reader = &config.Config{Mapping: in.Config.Mapping}, in.Reader.WithoutOverlays()
		for _, e := range again.evidence() {
			if !slices.Contains(flagged, e.kind) {
				*e.sources = nil
			}
		}
		return &again, flagged
	case slices.Contains(flagged, Store) && len(in.Before)+len(in.Deleted) > 0 && !slices.Contains(flagged, Before) && !slices.Contains(flagged, Deleted):
		// The config's list of deletions would take the place of the store's own record of them.
		again.Config, again.Before, again.Deleted = &config.Config{Mapping: in.Config.Mapping, Erasure: in.Config.Erasure}, nil, nil
		again.Config.Erasure.Replicas = nil
		return &again, []Kind{Store}
	}
	return nil, nil
}

// keepPipes makes what can be read only once rereadable, if the audit will judge it twice or search it for what was deleted.
func (in *Set) keepPipes() (err error) {
	again, _ := in.WithoutTreeConfig()
	for _, e := range in.evidence() {
		searched := in.Options.Salt == nil && (e.kind == Export && in.Erasure() || e.kind == Log && (in.Erasure() || len(in.Stores) > 0))
		if again == nil && !searched {
			continue
		}
		for i, source := range *e.sources {
			if (*e.sources)[i], err = source.Kept(); err != nil {
				return err
			}
		}
	}
	return nil
}
