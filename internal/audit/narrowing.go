package audit

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/internal/config"
)

// Narrowing is gates.Narrowing.
type Narrowing struct {
	Exclusions, Volatile, Declarations, Exceptions, Unstaged []string
}

// narrowing lists all that made this audit see less, or accept more, than it would have.
func (r *Run) narrowing(listed []exceptions.Exception) Narrowing {
	c := r.in.Config
	n := Narrowing{Declarations: c.KeysThat(config.Declares)}
	for _, key := range c.KeysThat(config.Excludes) {
		switch globs := map[string][]string{"exclude": c.Exclude, "scripts.exclude": c.Scripts.Exclude}[key]; {
		case len(globs) > 0:
			for _, glob := range globs {
				n.Exclusions = append(n.Exclusions, key+": "+r.show(glob))
			}
		case key != "gate" || len(r.options.Gates) == 0:
			n.Exclusions = append(n.Exclusions, key)
		}
	}
	for _, e := range listed {
		switch {
		case e.Status != exceptions.Applied:
		case e.Path != "":
			n.Volatile = append(n.Volatile, e.Path)
		default:
			n.Exceptions = append(n.Exceptions, cmp.Or(e.Check, e.Fingerprint))
		}
	}
	for _, name := range r.in.Unstaged {
		if shown := r.show(name); !slices.Contains(n.Unstaged, shown) {
			n.Unstaged = append(n.Unstaged, shown)
		}
	}
	return n
}
