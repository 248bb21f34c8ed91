// Package baseline judges clause 0.6a: a system is compared with its own
// recorded counters, and they change only for a stated reason.
package baseline

import (
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks"
)

// Facts is the baseline, its past, and what its counters count now.
type Facts struct {
	// OnlyMemory is set if the tree holds nothing but memories, outside git.
	OnlyMemory bool
	// Path is the file; for a missing one, where it was expected.
	Path string
	// Current is nil if the file is missing, or Corrupt says why it is unusable.
	Current *baselines.Baseline
	Corrupt *baselines.CorruptError
	// Readings has an entry for each counter that is recorded or should be.
	Readings []Reading

	// Past holds the committed versions of the file, newest first.
	Past []Version
	// Parents lists, for Current and then for each of Past, the places in Past of the
	// versions that it was made from. If it is nil, each was made from the next.
	Parents [][]int
	// Unseen says why the past, or its older part, is out of reach.
	Unseen string
}

// Version is the baseline as a commit left it.
type Version struct {
	*baselines.Baseline
	Commit, Message string
	// Cut is set if some of what came before it is out of reach.
	Cut bool
}

// Reading is the present value of a counter.
type Reading struct {
	Name  string
	Value float64
	// Undefined is set when nothing says what the name counts.
	Undefined bool
	// Lacks says what to supply if this run could not count it.
	Lacks string
	// Since says, of a drifted counter, how long that has stood.
	Since string
	// Definition says what the name counts, and RecordedAs what it counted when
	// its value was recorded. Either is empty if that is not known.
	Definition, RecordedAs string
}

// Rules are the checks of the clause.
var Rules = []checks.Rule[Facts]{missing, corrupt, dropped, drift, unexplained, incomplete}

const (
	clause = "MAQS:0.6a §3.2"
	needs  = "a repository (DIR) with a baseline; `wayaudit baseline record --reason TEXT` writes one"
)

func (f Facts) at(counter string) checks.Place {
	recorded, _ := f.Current.Counter(counter)
	return checks.Place{Subject: counter, Path: f.Path, Line: recorded.Line}
}

// where names the change that made a version.
func (v Version) where() string {
	if v.Commit == "" {
		return "an uncommitted edit"
	}
	return "commit " + v.Commit
}

// names reports whether text has name as a whole word.
func names(text, name string) bool {
	inWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '-' }
	for from := 0; name != ""; from++ {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		from += i
		before, after := strings.TrimSuffix(text[:from], "."), strings.TrimPrefix(text[from+len(name):], ".")
		if strings.TrimRightFunc(before, inWord) == before && strings.TrimLeftFunc(after, inWord) == after {
			return true
		}
	}
	return false
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
