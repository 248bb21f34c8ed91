package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// unfenced finds the system prompts that take in retrieved memories with no delimiter around them.
func (f *file) unfenced(fn *function) (sites []Site) {
	prompt := func(value []lex.Token, line int) {
		t := trail{file: f, seen: map[span]*Site{}}
		if site := t.follow(fn, value, line); site != nil {
			sites = append(sites, Site{Line: cmp.Or(site.Line, line), Name: site.Name})
		}
	}
	for _, b := range fn.bindings {
		if len(b.value) == 1 && hasSystemRole(&place{tokens: b.value}) {
			continue // a whole message, whose content is a binding too
		}
		if b.name == "systemMessage" && strings.Contains(f.text, "hookSpecificOutput") {
			continue // what an agent's hook shows to the user
		}
		if isSystemPrompt(b.name) || b.kind == field && lex.OneOf(b.name, "content Content text") && hasSystemRole(b.group) {
			if b.kind == field {
				prompt(b.value, b.line)
			} else {
				prompt([]lex.Token{{Kind: lex.Name, Text: b.name, Line: b.line}}, b.line)
			}
		}
	}
	for _, c := range fn.calls {
		if lex.OneOf(c.name(), "SystemMessage SystemMessagePromptTemplate NewSystemMessage") {
			prompt(c.args(), c.line())
		}
	}
	for _, result := range fn.returns {
		if len(result) > 0 && fn.name != "" && isSystemPrompt(fn.name) {
			prompt(result, result[0].Line)
		}
	}
	return sites
}

// isSystemPrompt recognises names such as system, systemPrompt, build_system_message and instructions.
func isSystemPrompt(name string) bool {
	return lex.OneOf(name, "system System instructions") || containsAny(name, "ystem", "sys") &&
		hasWord(name, "system sys") && lex.OneOf(lastWord(name), "prompt message msg content instruction instructions context")
}

// hasSystemRole reports whether the object or call at a place has the role "system".
func hasSystemRole(group *place) bool {
	return slices.ContainsFunc(lex.Split(group.at(0).Inner, ",", ";"), func(item []lex.Token) bool {
		return strings.EqualFold(item[0].Text, "role") && len(item) > 2 && lex.Index(item, "if", "?") < 0 &&
			slices.ContainsFunc(item[2:], func(t lex.Token) bool { return lex.OneOf(lastWord(t.Text), "system developer") })
	})
}

// trail follows a prompt back to all that it is made of. Its methods return the place at which memories
// enter a value with no fence, or nil. The place has no line until they are joined to other text.
type trail struct {
	*file
	seen map[span]*Site
}

// span identifies an expression.
type span struct {
	first  *lex.Token
	length int
}

// follow reads an expression of a function. line is that of its statement.
func (t *trail) follow(fn *function, value []lex.Token, line int) *Site {
	const maxFollowed = 200
	if len(value) == 0 {
		return nil
	}
	key := span{&value[0], len(value)}
	if site, seen := t.seen[key]; seen || len(t.seen) > maxFollowed {
		return site
	}
	t.seen[key] = nil
	all := pieces(value)
	for i, p := range all {
		var site *Site
		if p.call != nil {
			site = t.computed(fn, p)
		} else if p.path != nil {
			site = t.variable(fn, p)
		}
		if site == nil {
			continue
		}
		before, after := fixedText(fn, all[:i], 1), fixedText(fn, all[i+1:], 1)
		if fillsTemplate(value) {
			// The memories go somewhere inside the first piece, which may be in another file.
			if after = fixedText(fn, all[:1], 1); after == "" || strings.Contains(after, "</") || strings.Count(after, "```") > 1 {
				continue
			}
		}
		if isFenced(before, after) {
			continue
		}
		if len(all) > 1 {
			site = &Site{Line: line, Name: cmp.Or(strings.Join(p.path, "."), site.Name)}
		}
		t.seen[key] = site
		return site
	}
	return nil
}

func fillsTemplate(value []lex.Token) bool {
	return lex.Index(value, "format", "replace", "replaceAll", "Sprintf", "%") >= 0
}

// fixedText joins the strings among the pieces, and those of their variables down to a depth.
func fixedText(fn *function, all []piece, depth int) string {
	var text strings.Builder
	for _, p := range all {
		text.WriteString(p.literal)
		if len(p.path) == 1 && depth > 0 {
			text.WriteString(boundText(fn, fn.bound(p.path[0]), depth-1))
		}
	}
	return text.String()
}

func boundText(fn *function, bindings []binding, depth int) string {
	var text strings.Builder
	for _, b := range bindings {
		text.WriteString(fixedText(fn, pieces(b.value), depth))
	}
	return text.String()
}

func (t *trail) variable(fn *function, p piece) *Site {
	name, _ := p.name()
	if len(p.path) > 1 && !hasWord(name, memoryNouns+" content text results value data summary context items") || isAmount(name) {
		return nil
	}
	bindings := fn.bound(p.path[0])
	for i, b := range bindings {
		// A list or a buffer may get its delimiters in other statements.
		site := t.follow(fn, b.value, b.line)
		if site != nil && !isFenced(boundText(fn, bindings[:i], 1), boundText(fn, bindings[i+1:], 1)) {
			return site
		}
	}
	// What a caller hands over as text may be fenced already, but a list of memories is not.
	if fn.takes(p.path[0]) && lex.OneOf(lastWord(name), "memories facts passages") && !hasWord(name, "formatted") && !fn.takesText(p.path[0]) {
		return &Site{Name: name}
	}
	return nil
}

// takesText reports whether a parameter is declared to be a string.
func (fn *function) takesText(name string) bool {
	declared := fn.typeOf(name)
	return lex.Index(declared, "str", "string") >= 0 && lex.Index(declared, "[") < 0
}

// computed follows a call. What a function in another file does to memories is not known, so it gives nil.
func (t *trail) computed(fn *function, p piece) *Site {
	c := p.call
	if lex.OneOf(c.name(), "enumerate sorted reversed") {
		return t.follow(fn, until(c.args(), ","), p.line)
	}
	if i := slices.IndexFunc(t.functions, func(other *function) bool { return other.name == c.name() }); i > 0 && lex.OneOf(cmp.Or(c.receiver(), "self"), "self this") {
		callee := t.functions[i]
		for _, result := range callee.returns {
			if site := t.follow(callee, result, lex.At(result, 0).Line); site != nil {
				return site
			}
		}
		if holds(callee.body, func(t lex.Token) bool { return t.Kind == lex.String && strings.Contains(t.Text, "</") }) {
			return nil
		}
	}
	if retrieves(*c) {
		return &Site{Name: c.name()}
	}
	return nil
}

// retrieves recognises calls such as memory.search, store.asearch and getRelevantMemories.
func retrieves(c call) bool {
	name := c.name()
	switch action := verb(name); {
	case lex.OneOf(action, "recall"):
		return true
	case lex.OneOf(action, searchVerbs):
		callee := c.receiver() + "." + name
		return (hasWord(callee, memoryNouns+" mem0 store vectorstore retriever client graph graphiti zep") || lex.Index(c.args(), "user_id") >= 0) &&
			!hasWord(callee, "web internet re")
	case lex.OneOf(name, "invoke ainvoke get_relevant_documents"):
		return lastWord(c.receiver()) == "retriever"
	}
	return lex.OneOf(firstWord(name), "get fetch load find list") && lex.OneOf(lastWord(name), "memories facts")
}

// isFenced reports whether the text before and after some memories sets them apart: by a tag, a code fence, a rule or a closing line.
func isFenced(before, after string) bool {
	for _, mark := range []string{"```", `"""`, "---", "===", "***"} {
		if strings.Contains(before, mark) && strings.Contains(after, mark) {
			return true
		}
	}
	for _, tag := range strings.Split(after, "</")[1:] {
		// A tag that opens after the memories is no fence of theirs.
		name, _, _ := strings.Cut(tag, ">")
		if open := strings.Index(after, "<"+name); open < 0 || open > strings.Index(after, "</"+name) {
			return true
		}
	}
	return containsAny(after, "[/", ">>>", "END ", "END_", "END]", "End of", "end of")
}
