// Package source judges what a memory system's code does with memories. Its
// rules go by names and have no types, so each finding is a flag.
package source

import (
	"cmp"
	"fmt"

	"github.com/wayaudit/wayaudit/checks"
	code "github.com/wayaudit/wayaudit/internal/evidence/source"
)

// Rules are the checks of the source code.
var Rules = []checks.Rule[*code.Facts]{swallowedDelete, unusedOwner, unfencedPrompt, loggedContent}

const needsSource = "a repository (DIR) with Python, TypeScript, JavaScript or Go code"

var swallowedDelete = checks.Rule[*code.Facts]{
	Check: checks.Check{
		ID:      "swallowed-delete",
		Clause:  "Way:P5 MAQS:I13",
		Title:   "A failed delete is caught, and the code goes on as if it had worked",
		Demands: "A deletion reaches every store, and a failure to delete is never silent.",
		Needs:   needsSource,
		Limits: "Knows a delete of stored data by the names in the call. A handler that raises, returns a failure, " +
			"or does anything but log is taken to deal with the failure.",
		Remedy:      "Raise the error again or return a failure, so that the caller knows that the data is still there.",
		Criticality: checks.Critical,
		Static:      true,
	},
	Run: func(p *checks.Pass, f *code.Facts) {
		report(p, f, f.Swallowed, func(s code.Site) string {
			if s.Kind == code.ReportsSuccess {
				return "if %s fails, the error is dropped and the function reports success"
			}
			return "if %s fails, the error is dropped and the function carries on"
		})
	},
}

var unusedOwner = checks.Rule[*code.Facts]{
	Check: checks.Check{
		ID:      "unused-owner",
		Clause:  "Way:P4",
		Title:   "A search or delete takes an owner or tenant and never uses it",
		Demands: "Each search and delete keeps within the tenant, user or agent for which it is made.",
		Needs:   needsSource,
		Limits: "Any use of the parameter outside a log call will do. Interfaces, stubs and parameters that start with an underscore " +
			"are left out, and so is a function that takes no owner at all.",
		Remedy:      "Filter by the parameter. If the store has only one owner, remove the parameter or start its name with an underscore.",
		Criticality: checks.Critical,
		Static:      true,
	},
	Run: func(p *checks.Pass, f *code.Facts) {
		report(p, f, f.Unscoped, func(code.Site) string { return "takes %s and never uses it" })
	},
}

var unfencedPrompt = checks.Rule[*code.Facts]{
	Check: checks.Check{
		ID:      "unfenced-prompt",
		Clause:  "§2.4 Way:P1",
		Title:   "Code puts retrieved memories into a system prompt without marking them as data",
		Demands: "Retrieved content is data: it stands inside a typed <retrieved_context>, and is never given as an instruction.",
		Needs:   needsSource,
		Limits: "Follows values within one file, so memories that pass through a template or a function of another file are not seen. " +
			"Any pair of delimiters counts as a fence.",
		Remedy:      `Put the memories between <retrieved_context type="..."> and </retrieved_context>, or send them in a user or tool message.`,
		Criticality: checks.Important,
		Static:      true,
	},
	Run: func(p *checks.Pass, f *code.Facts) {
		report(p, f, f.Unfenced, func(code.Site) string {
			return "the memories in %s enter a system prompt with no delimiter around them"
		})
	},
}

var loggedContent = checks.Rule[*code.Facts]{
	Check: checks.Check{
		ID:      "logged-content",
		Clause:  "§3.4",
		Title:   "Code writes memory text or a user's query to a log",
		Demands: "A log holds ids, counts and decisions, and never raw content.",
		Needs:   needsSource,
		Limits: "Knows memory text and queries by their names, and counts every log level. " +
			"What a command-line program prints for its user is left out.",
		Remedy:      "Log the id, the length or a hash in place of the text.",
		Criticality: checks.Important,
		Static:      true,
	},
	Run: func(p *checks.Pass, f *code.Facts) {
		report(p, f, f.Logged, func(s code.Site) string {
			if s.Kind == code.UserQuery {
				return "logs %s, which is what a user asked"
			}
			return "logs %s, which is the text of a memory"
		})
	},
}

// report flags each site. A message has a %s for the site's name.
func report(p *checks.Pass, f *code.Facts, found code.Found, message func(code.Site) string) {
	if f.Files == 0 {
		p.Nothing("the repository has no Python, TypeScript, JavaScript or Go code outside its tests and examples")
	} else {
		p.Nothing("no source file has a word for this check's subject, such as deleting or memories")
	}
	p.Examined(found.Files)
	for _, name := range f.Unread {
		p.Limitf("the source file %s is too large or could not be read, so it was not searched", checks.Name(name))
	}
	// The key has no line number, so that a finding stays the same while the code above it changes.
	seen := map[code.Site]int{}
	for _, s := range found.Sites {
		alike := code.Site{Path: s.Path, Function: s.Function, Name: s.Name}
		seen[alike]++
		at := checks.Place{Subject: cmp.Or(s.Function, s.Path), Path: s.Path, Line: s.Line, Key: fmt.Sprintf("%s\n%s\n%d", s.Path, s.Name, seen[alike])}
		p.Flagf(at, message(s), checks.Name(s.Name))
	}
}
