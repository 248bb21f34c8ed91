package source

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// The words by which the names in a delete say what it deletes.
const (
	stores     = "store storage db database collection index"
	storedData = memoryNouns + " " + stores + ` vector vectors vec embedding embeddings graph node nodes edge edges entity entities point points
		document documents chunk chunks record records message messages history user block blocks agent namespace
		qdrant chroma pinecone milvus weaviate neo4j faiss lancedb mem0`
	// workingState is what a program keeps for its own running.
	workingState = `tmp temp cache cached lock locks sandbox token tokens oauth credential credentials webhook webhooks job jobs`
)

// swallowed finds the deletes of stored data whose failure is caught and goes no further.
func (f *file) swallowed(fn *function) (sites []Site) {
	// A cache holds copies that expire, and a view goes on showing what it could not delete.
	if hasWord(path.Base(f.path), "cache tsx jsx") {
		return nil
	}
	var reported []*lex.Token
	for _, c := range fn.calls {
		if !f.deletesData(fn, c) || tidiesUp(c) || fn.notesSuccess(c) {
			continue
		}
		for _, h := range f.handlers(c) {
			kind := h.outcome(fn)
			if kind == "" || slices.Contains(reported, h.start) {
				continue
			}
			sites, reported = append(sites, Site{Line: c.line(), Name: deleteName(c), Kind: kind}), append(reported, h.start)
			break
		}
	}
	return sites
}

// deleteName names a delete by its call and the object that has it, or as the statement that it is.
func deleteName(c call) string {
	if runsDelete(c) {
		return "DELETE"
	}
	receiver := c.receiver()
	if object := receiver[strings.LastIndexByte(receiver, '.')+1:]; object != "" && !lex.OneOf(object, "self this") {
		return object + "." + c.name()
	}
	return c.name()
}

// runsDelete reports whether a call gives a database a DELETE statement.
func runsDelete(c call) bool {
	return lex.OneOf(firstWord(c.name()), "execute exec run query prepare") && holds(c.args(), func(t lex.Token) bool {
		return t.Kind == lex.String && (strings.HasPrefix(strings.ToUpper(strings.TrimSpace(t.Text)), "DELETE FROM") || strings.Contains(t.Text, "DETACH DELETE"))
	})
}

// deletesData tells the delete of a memory, or of a row in a store, from that of a file, a lock or a key of a map.
func (f *file) deletesData(fn *function, c call) bool {
	name, action := c.name(), verb(c.name())
	if !lex.OneOf(action, deleteVerbs) && !lex.OneOf(name, "clear Clear del Del") {
		return runsDelete(c) && hasWord(fn.name, deleteVerbs+" clear reset") && !hasWord(fn.name, workingState)
	}
	receiver := c.receiver()
	callee := receiver + "." + name
	// A call that waits for nothing works on a map or a set.
	immediate := f.lang == lex.JavaScript && !givesPromise(c) || f.lang == lex.Go && len(c.place.statement()) == len(c.chain)-1 && !takesContext(c)
	switch {
	case hasWord(callee, workingState+" listener listeners handler timer dir directory os fs shutil pending queue map set test"),
		hasWord(fn.name, workingState), containsAny(callee, "localStorage", "sessionStorage"):
		return false
	case receiver == "":
		return !immediate && !lex.OneOf(name, "delete clear del") && (hasWord(name, memoryNouns+" vector vectors") || namesWord(c.args(), memoryNouns))
	case action == "clear":
		return !immediate && lex.OneOf(lastWord(receiver), stores) && hasWord(receiver, memoryNouns+" vector graph")
	case action == "drop":
		return lastWord(strings.TrimSuffix(callee, ".drop")) == "collection" // a table or an index is dropped to change the schema
	case name == "remove" || immediate && strings.EqualFold(name, "delete"):
		// Lists, sets and maps have these methods too.
		return lex.OneOf(lastWord(receiver), stores+" memory repo repository")
	}
	// Redis is a cache more often than not.
	return hasWord(callee, storedData) || hasWord(fn.name, memoryNouns) || namesWord(c.args(), memoryNouns+" vector") ||
		forgets(fn.name) && action != "remove" && !immediate && !hasWord(receiver, "redis")
}

// forgets reports whether a function's name says that it deletes what is known of someone: forget, or delete_user_data.
func forgets(name string) bool {
	return lex.OneOf(verb(name), "forget erase") || lex.OneOf(verb(name), "delete purge") && hasWord(name, "user tenant")
}

// givesPromise reports whether a JavaScript call is awaited, or its result is treated as a promise.
func givesPromise(c call) bool {
	if c.place.at(1).Is(".") && lex.OneOf(c.place.at(2).Text, "then catch") {
		return true
	}
	for p := c.place; p != nil && !p.at(0).Is("{"); p = p.outer {
		if lex.Index(p.statement(), "await") >= 0 {
			return true
		}
	}
	return false
}

func takesContext(c call) bool { return namesWord(until(c.args(), ","), "ctx context") }

// tidiesUp reports whether a call undoes a step that failed, or clears away what other work has used.
func tidiesUp(c call) bool {
	for p := c.place.outer; p != nil; p = p.outer {
		head := p.statement()
		if lex.Index(head, "except", "catch", "finally", "defer") >= 0 || p.at(0).Is("{") && lex.Index(head, "!=") > 0 && namesWord(head, "err") {
			return true
		}
	}
	return false
}

// notesSuccess reports whether the statements after a call set a flag or raise a count that the function returns.
func (fn *function) notesSuccess(c call) bool {
	if c.place.outer == nil {
		return false
	}
	for statement := range lex.Parts(c.place.tokens[c.place.index+1:], ";") {
		sign, value := lex.At(statement, 1), lex.At(statement, 2)
		notes := sign.Is("=") && lex.OneOf(value.Text, "True true") || sign.Is("+=") && value.Is("1") || sign.Is("+") && value.Is("+")
		if notes && slices.ContainsFunc(fn.returns, func(result []lex.Token) bool { return mentions(result, statement[0].Text) > 0 }) {
			return true
		}
	}
	return false
}
