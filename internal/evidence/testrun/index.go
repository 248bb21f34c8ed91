package testrun

import (
	"slices"
	"strings"
)

// Index finds cases by the names that people give to tests.
type Index struct {
	all    []Case
	byName map[string][]Case
}

// NewIndex indexes each case under its name, and under that name without its
// parameters: pytest's test_x[1], and Surefire's x(String)[1] or x{String}[1].
func NewIndex(cases []Case) Index {
	index := Index{cases, map[string][]Case{}}
	for _, c := range cases {
		name := dotted(c.Name)
		index.byName[name] = append(index.byName[name], c)
		// Jest's titles are prose, where a bracket starts no parameters.
		if i := strings.IndexAny(name, "[({"); i > 0 && !strings.Contains(name[:i], " ") {
			index.byName[name[:i]] = append(index.byName[name[:i]], c)
		}
	}
	return index
}

// Find returns the cases that a name means: a test's whole name, after as much
// of the end of its class as the writer chose to give, or else a whole class or Python file.
func (x Index) Find(name string) []Case {
	if found := x.find(name); found != nil {
		return found
	}
	return x.find(asGoReports(name))
}

func (x Index) find(name string) []Case {
	var found []Case
	for class, rest, more := "", dotted(name), true; more; {
		for _, c := range x.byName[rest] {
			if strings.HasSuffix("."+dotted(c.Class), class) {
				found = append(found, c)
			}
		}
		var part string
		part, rest, more = strings.Cut(rest, ".")
		class += "." + part
	}
	if found != nil {
		return found
	}
	module, isFile := strings.CutSuffix(dotted(name), ".py")
	for _, c := range x.all {
		if class := "." + dotted(c.Class) + "."; strings.HasSuffix(class, "."+module+".") || isFile && strings.Contains(class, "."+module+".") {
			found = append(found, c)
		}
	}
	return found
}

// Similar returns a case whose name ends as this one does: a test that was
// moved, or a Jest title without those of its describe blocks.
func (x Index) Similar(name string) (Case, bool) {
	name = dotted(name)
	i := slices.IndexFunc(x.all, func(c Case) bool {
		own := dotted(c.Name)
		return strings.HasSuffix(own, " "+name) || strings.HasSuffix(name, "."+own)
	})
	if i < 0 {
		return Case{}, false
	}
	return x.all[i], true
}

// FullName is a name by which Find finds the case.
func (c Case) FullName() string {
	if c.Class == "" || c.Class == c.Name {
		return strings.TrimSpace(c.Name)
	}
	return c.Class + "." + c.Name
}

// separators are those of pytest's node ids, Maven's -Dtest, Go's import paths and Jest's console.
var separators = strings.NewReplacer(".py::", ".", "::", ".", "#", ".", "/", ".", " › ", " ", " > ", " ")

func dotted(name string) string {
	return separators.Replace(strings.TrimPrefix(strings.TrimSpace(name), "./"))
}
