package source

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// unscoped finds a search or delete that takes an owner or tenant and never uses it.
func (f *file) unscoped(fn *function) []Site {
	if !searchesOrDeletes(fn.name) || !fn.reachesStore() {
		return nil
	}
	var used, unused []string
	for _, name := range f.parameters(fn.params) {
		switch {
		case !isOwner(name):
		case fn.uses(name):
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

// uses reports whether a function may do more with a parameter than log it. To log an actor is to record who acted, and so a use.
func (fn *function) uses(name string) bool {
	count := mentions(fn.body, name) + mentions(fn.body, "locals") + mentions(fn.body, "arguments")
	return count > fn.logs(name) || count > 0 && name == "actor"
}

// searchesOrDeletes recognises names such as search, vector_delete and getAllMemories.
func searchesOrDeletes(name string) bool {
	if hasWord(name, "web internet build") {
		return false
	}
	return lex.OneOf(verb(name), searchVerbs+" "+deleteVerbs) || lex.OneOf(lastWord(name), "search delete") ||
		lex.OneOf(verb(name), "get find list fetch clear") && lex.OneOf(lastWord(name), "memories facts episodes")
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
	return len(rest) == 2 && lex.OneOf(first, "user customer tenant owner org organization group account workspace agent") && lex.OneOf(rest[1], "id ids name")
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
	return mentions(fn.body, "for") > 0 || slices.ContainsFunc(fn.calls, func(c call) bool {
		return doesWork(c) && !hasWord(c.receiver()+"."+c.name(), "error errors errorf promise warnings make")
	})
}
