package testrun

import "strings"

// Index finds cases by the names that people give to tests.
type Index struct{ byName map[string][]Case }

// NewIndex indexes each case under its name, and under that name without its
// parameters: pytest's test_x[1], and Surefire's x(String)[1] or x{String}[1].
func NewIndex(cases []Case) Index {
	index := Index{map[string][]Case{}}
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
// of the end of its class as the writer chose to give.
func (x Index) Find(name string) []Case {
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
	return found
}

// separators are those of pytest's node ids, Maven's -Dtest, Go's import paths and Jest's console.
var separators = strings.NewReplacer(".py::", ".", "::", ".", "#", ".", "/", ".", " › ", " ", " > ", " ")

func dotted(name string) string {
	return separators.Replace(strings.TrimPrefix(strings.TrimSpace(name), "./"))
}
