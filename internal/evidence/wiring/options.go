package wiring

import (
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// argument returns args[i], or nothing past the end.
func argument(args []string, i int) string {
	if i < 0 || i >= len(args) {
		return ""
	}
	return args[i]
}

// options splits a command line into its options and the other words. valued
// lists the options that take a value. With stop, the first other word ends the options.
func options(args []string, valued string, stop bool) (set map[string][]string, rest []string) {
	set = map[string][]string{}
	for i := 0; i < len(args); i++ {
		name, value, assigns := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			return set, append(rest, args[i+1:]...)
		case args[i] == hole && i+1 < len(args) && stop && lex.LanguageOf(args[i+1]) != lex.Unknown:
			// Unknown options before the script.
		case !strings.HasPrefix(name, "-") || name == "-":
			if stop {
				return set, args[i:]
			}
			rest = append(rest, args[i])
		case !assigns && lex.OneOf(name, valued):
			i++
			set[name] = append(set[name], argument(args, i))
		case len(name) > 2 && lex.OneOf(name[:2], valued) && !lex.OneOf(name, valued): // as in -Cdir
			set[name[:2]] = append(set[name[:2]], args[i][2:])
		default:
			set[name] = append(set[name], value)
		}
	}
	return set, rest
}

// given lists the values of the options with these names.
func given(set map[string][]string, names string) (values []string) {
	for name := range strings.FieldsSeq(names) {
		values = append(values, set[name]...)
	}
	return values
}

// setOf makes a long list of words quick to search.
func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
