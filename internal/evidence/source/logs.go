package source

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// logged finds the log and print calls that are given memory text or a query.
func (f *file) logged(fn *function) (sites []Site) {
	for _, c := range fn.calls {
		if !isLogCall(c) && (!isPrintCall(c) || f.talksToItsUser(fn, c)) {
			continue
		}
		args := pieces(c.args())
		// zerolog and logrus take their fields earlier in the chain.
		for _, t := range c.chain[:len(c.chain)-1] {
			if f.lang == lex.Go && t.Is("(") {
				args = append(args, pieces(t.Inner)...)
			}
		}
		if len(args) == 1 && len(args[0].path) == 1 && isLogCall(c) {
			args = append(args, fn.message(args[0].path[0])...)
		}
		for i, p := range args {
			if kind := f.contentKind(fn, p); kind != "" && !readsAsNumber(args, i) {
				sites = append(sites, Site{Line: c.chain[0].Line, Name: strings.Join(p.path, "."), Kind: kind})
				break
			}
		}
	}
	return sites
}

// message returns the pieces of a variable that is set once, to a string.
func (fn *function) message(name string) []piece {
	if found := fn.bound(name); len(found) == 1 && lex.At(found[0].value, 0).Kind == lex.String {
		return pieces(found[0].value)
	}
	return nil
}

// logs counts how often the function gives a name to a log or print call.
func (fn *function) logs(name string) (count int) {
	for _, c := range fn.calls {
		if isLogCall(c) || isPrintCall(c) {
			count += mentions(c.args(), name)
		}
	}
	return count
}

// doesWork reports whether a call does more than log, prepare an argument or let go of a connection.
func doesWork(c call) bool {
	for p := c.place.outer; p != nil; p = p.outer {
		if p.at(0).Is("(") {
			return false
		}
	}
	return !isLogCall(c) && !isPrintCall(c) && !lex.OneOf(c.name(), "str String format_exc print_exc rollback Rollback close") &&
		!hasWord(c.name(), "log logger warn debug") && !hasWord(c.receiver(), "log logger")
}

// readsAsNumber reports whether the message treats a piece as a count: it fills a %d, or stands before a plural as in "{facts} facts".
func readsAsNumber(args []piece, i int) bool {
	if i+1 < len(args) && strings.HasPrefix(args[i+1].literal, " ") && lex.OneOf(firstWord(args[i+1].literal), "memories facts episodes passages queries kb mb gb bytes") {
		return true
	}
	start := slices.IndexFunc(args, func(p piece) bool { return p.literal == "" })
	var format strings.Builder
	for _, p := range args[:start] {
		format.WriteString(p.literal)
	}
	verbs := strings.Split(strings.ReplaceAll(format.String(), "%%", ""), "%")[1:]
	return len(verbs) == len(args)-start && strings.HasPrefix(verbs[i-start], "d")
}

func isLogCall(c call) bool {
	const levels = `trace debug info warn warning error exception critical fatal log success
		tracef debugf infof warnf warningf errorf fatalf debugw infow warnw errorw print printf println msg msgf`
	level := firstWord(c.name())
	if !lex.OneOf(level, levels) {
		return false
	}
	if last := lastWord(c.name()); level == "log" && last != "log" {
		return lex.OneOf(last, levels) // logInfo, log_warning
	}
	receiver := c.receiver()
	return hasWord(receiver, "log logger logging slog zap logrus klog glog zerolog loguru") || receiver == "console" && !lex.OneOf(level, "log print")
}

func isPrintCall(c call) bool {
	switch c.name() {
	case "print", "pprint":
		return len(c.chain) == 2
	case "log":
		return lex.OneOf(c.receiver(), "console this self") || len(c.chain) == 2
	case "Print", "Printf", "Println":
		return c.receiver() == "fmt"
	case "Fprint", "Fprintf", "Fprintln":
		return lex.At(c.args(), 2).Is("Stderr")
	case "write":
		return lastWord(c.receiver()) == "stderr"
	}
	return false
}

// talksToItsUser reports whether the code is a command line, where to print a memory is to show it to its owner.
func (f *file) talksToItsUser(fn *function, c call) bool {
	return hasWord(strings.TrimSuffix(f.path, path.Ext(f.path)), "cli cmd command commands bin scripts repl tui") ||
		fn.name == "" && !servesRequest(c) || hasWord(fn.name, "main print show display cli cmd command repl") ||
		containsAny(f.text, "import argparse", "import click", "import typer", "commander", ".command(", "spf13/cobra", " input(")
}

// servesRequest reports whether a call is in an anonymous function that takes a request.
func servesRequest(c call) bool {
	for p := c.place.outer; p != nil; p = p.outer {
		if params := p.at(-1); p.at(0).Is("{") {
			if params.Is("=>") {
				params = p.at(-2)
			}
			if lex.OneOf(lex.At(params.Inner, 0).Text, "req request ctx") {
				return true
			}
		}
	}
	return false
}

// contentKind says whether a piece is memory text or a user's query, by its name and by what the function does with it.
func (f *file) contentKind(fn *function, p piece) Kind {
	const texts = "content contents text texts body str preview summary"
	name, owner := p.name()
	last := lastWord(name)
	if name == "" || isAmount(name) || name == strings.ToUpper(name) || fn.holdsError(name) {
		return ""
	}
	switch {
	case lex.OneOf(last, "query queries question") || lex.OneOf(last, texts) && hasWord(name, "query"):
		if f.isUserQuery(fn, name, owner) {
			return UserQuery
		}
	case firstWord(name) == "search" && lex.OneOf(last, "text term terms"), name == "q" && fn.takes(name) && lex.OneOf(verb(fn.name), "search recall retrieve"):
		return UserQuery
	case firstWord(name) == "user" && lex.OneOf(last, "input message messages"):
		if !hasWord(owner, "err error e exc") {
			return UserQuery
		}
	case lex.OneOf(last, memoryNouns):
		if !lex.OneOf(lastWord(owner), "config conf cfg settings options opts stats counts usage analysis metrics report summary") && !fn.counts(name) {
			return MemoryText
		}
	case !lex.OneOf(last, texts) && name != "data":
	case hasWord(name, memoryNouns), name != "data" && hasWord(owner+" "+name, "entity"), owner != "" && fn.isMemory(owner):
		return MemoryText
	case owner == "" && (fn.takes(name) && fn.takesMemory() || fn.readsFromMemory(name)):
		return MemoryText
	}
	return ""
}

// takesMemory reports whether the text that a function is given is a memory, as in add_memory and MemoryStore.add.
func (fn *function) takesMemory() bool {
	return hasWord(fn.name, memoryNouns+" remember") ||
		hasWord(fn.class, memoryNouns) && lex.OneOf(strings.ToLower(fn.name), "add store save insert put update write create")
}

// holdsError reports whether the function tests a variable for being an exception.
func (fn *function) holdsError(name string) bool {
	return slices.ContainsFunc(fn.calls, func(c call) bool {
		return c.name() == "isinstance" && lex.At(c.args(), 0).Is(name) && namesWord(c.args()[1:], "exception")
	})
}

// isMemory reports whether a variable is named or declared as a memory, or loops over memories.
func (fn *function) isMemory(name string) bool {
	named := func(name string) bool {
		return lex.OneOf(lastWord(name), memoryNouns) || lex.OneOf(lastWord(name), "item node record entry") && hasWord(name, memoryNouns)
	}
	return named(name) || slices.ContainsFunc(fn.typeOf(name), func(t lex.Token) bool { return t.Kind == lex.Name && named(t.Text) }) ||
		slices.ContainsFunc(fn.bound(name), func(b binding) bool {
			return b.kind == iterated && slices.ContainsFunc(pieces(b.value), func(p piece) bool {
				list, _ := p.name()
				return lex.OneOf(lastWord(list), memoryNouns) || p.call != nil && retrieves(*p.call)
			})
		})
}

// readsFromMemory reports whether a variable is set to the text of a memory, as by text = memory.get("text").
func (fn *function) readsFromMemory(name string) bool {
	return slices.ContainsFunc(fn.bound(name), func(b binding) bool {
		return slices.ContainsFunc(pieces(b.value), func(p piece) bool {
			field, owner := p.name()
			return owner != "" && (field == "memory" || lex.OneOf(field, "content text") && fn.isMemory(owner))
		})
	})
}

// counts reports whether a variable is set to a number.
func (fn *function) counts(name string) bool {
	return slices.ContainsFunc(fn.bound(name), func(b binding) bool {
		first, last := lex.At(b.value, 0), lex.At(b.value, len(b.value)-1)
		return b.kind != iterated && first.Kind == lex.Name && (first.Text[0] <= '9' || lex.OneOf(first.Text, "len sum int psutil process") || last.Is("length"))
	})
}

// isUserQuery tells what a person asked from a database's statement and the query of a URL.
func (f *file) isUserQuery(fn *function, name, owner string) bool {
	const databases = "sql cypher graphql gql db"
	if hasWord(name, "user search question") {
		return true
	}
	if hasWord(name, databases+" create insert update delete index filter time date") || hasWord(fn.name, databases+" execute exec") ||
		fn.name == "query" && (fn.takes("params") || fn.takes("parameters")) ||
		hasWord(owner, "url uri parsed") || f.lang == lex.JavaScript && lex.OneOf(owner, "req request ctx") {
		return false
	}
	for _, b := range fn.bound(name) {
		if owner == "" && holds(b.value, isStatement) {
			return false
		}
	}
	return !slices.ContainsFunc(fn.calls, func(c call) bool {
		first := until(c.args(), ",")
		return lex.OneOf(firstWord(c.name()), "execute exec prepare run") && len(first) == 1 && first[0].Is(name)
	})
}

// isStatement reports whether a token is a string of SQL or Cypher.
func isStatement(t lex.Token) bool {
	return t.Kind == lex.String && containsAny(t.Text, "SELECT", "MATCH", "INSERT ", "UPDATE ", "DELETE ", "CREATE ", "MERGE ", "CALL ", "WHERE ", "DROP ", "UNWIND ")
}
