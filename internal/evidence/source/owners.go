package source

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// unscoped finds a search or delete that takes an owner or tenant and never uses it.
func (f *file) unscoped(fn *function) []Site {
	verbs := searchVerbs + " " + deleteVerbs
	if !lex.OneOf(verb(fn.name), verbs) && !lex.OneOf(lastWord(fn.name), "search delete") || hasWord(fn.name, "web internet build") || !fn.reachesStore() {
		return nil
	}
	var used, unused []string
	for _, name := range f.parameters(fn.params) {
		switch {
		case !isOwner(name):
		case holds(fn.body, func(t lex.Token) bool { return t.Is(name) || t.Is("locals") || t.Is("arguments") }):
			used = append(used, firstWord(name))
		default:
			unused = append(unused, name)
		}
	}
	for _, name := range unused {
		// user_name will do for user_id, and any owner for the actor or agent that works for them.
		if !slices.Contains(used, firstWord(name)) && (len(used) == 0 || !hasWord(name, "actor agent")) {
			return []Site{{Line: fn.line, Name: name}}
		}
	}
	return nil
}

// parameters lists the names that a function is given. Those that a web framework fills in are left out:
// to ask for the current user is how a route demands a login.
func (f *file) parameters(params []lex.Token) (names []string) {
	for _, param := range lex.Split(params, ",", ";") {
		switch {
		case param[0].Is("{"):
			for _, item := range lex.Split(param[0].Inner, ",", ";") {
				if !lex.At(item, 1).Is(":") {
					names = append(names, item[0].Text)
				}
			}
		case param[0].Kind == lex.Name && !namesWord(param[1:], "depends security"):
			names = append(names, param[0].Text)
		}
	}
	return names
}

// isOwner recognises names such as user_id, tenant and groupIDs. A leading underscore says that it is unused on purpose.
func isOwner(name string) bool {
	first, rest := firstWord(name), slices.Collect(words(name))
	switch {
	case strings.HasPrefix(name, "_"):
		return false
	case len(rest) == 1:
		return lex.OneOf(first, "tenant owner user actor")
	}
	return len(rest) == 2 && lex.OneOf(first, "user tenant owner org organization group account workspace agent") && lex.OneOf(rest[1], "id ids name")
}

// reachesStore tells a function that does its work from an interface, a stub or one that refuses.
func (fn *function) reachesStore() bool {
	if namesWord(fn.decorators, "abstractmethod overload") {
		return false
	}
	statements := lex.Split(fn.body, ";")
	if len(statements) == 0 || lex.OneOf(statements[len(statements)-1][0].Text, "raise throw panic pass ...") {
		return false
	}
	return slices.ContainsFunc(fn.calls, func(c call) bool {
		return !isLogCall(c) && !isPrintCall(c) && !isHarmless(c) && !hasWord(c.receiver()+"."+c.name(), "error errors errorf promise warnings make")
	})
}
