package damage

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

var junkText = stream{
	Check: checks.Check{
		ID:          "junk-text",
		Clause:      "§2.4",
		Title:       "A memory's text is empty, or is a program's raw output",
		Demands:     "What a model or a program returned is checked before it is stored as a memory.",
		Needs:       needsExport,
		Limits:      "Knows empty text, `[object Object]`, `None`, `null`, `undefined`, raw tool calls and reasoning blocks. A text that only mentions one is left alone, and so is a stored conversation.",
		Remedy:      "Delete the record, and have the code that saves memories refuse such values.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		r := it.Record
		// In a table of memories, and in mem0, null is an empty text too.
		if r == nil || !r.Has.Has(export.Content) && r.Format.Name != "sqlite" && r.Doc.Get("memory").Raw() != "null" || r.Verbatim || r.State == "deleted" {
			return
		}
		p.Examined(1)
		// An entity need have no summary yet, and an agent's block of core memory starts empty.
		if text := strings.TrimSpace(r.Content); text == "" && !r.Collects && !strings.HasPrefix(r.Format.Name, "letta") {
			p.Flagf(placeOf(r, "empty"), "the memory has no text")
		} else if kind, what := junkIn(text, r); kind != "" {
			p.Reportf(severity.FailIf(text == objectAsText), placeOf(r, kind), "the memory's text is %s", what)
		} else if kind, what := junkInLines(text, r); kind != "" {
			p.Flagf(placeOf(r, kind), "a line of the memory is %s", what)
		}
	},
	Finish: otherwise("no record has a text"),
}

const objectAsText = "[object Object]"

func junkIn(text string, r *export.Record) (kind, what string) {
	const longestWord = len("undefined undefined")
	if text == "" {
		return "", ""
	}
	switch bare := strings.TrimRight(text, ".,"); {
	case strings.HasSuffix(bare, objectAsText) && !mentions(strings.TrimSuffix(bare, objectAsText)) || bare == "[object Promise]" || bare == "[object Undefined]",
		strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && strings.Contains(text, " object ") && strings.Contains(text, " at 0x"):
		return "object as text", "an object that was turned into text, so what it held is lost"
	case len(text) <= longestWord && isNoValue(text, r), strings.HasSuffix(bare, ": undefined") && r.Format != export.Markdown:
		return "no value", "a program's word for a missing value"
	case r.Instruction:
	case text[0] == '<' && hasPrefix(text, "<think>", "<thinking>", "<reasoning>", "<thought>", "<|channel|>analysis"),
		text[0] == '[' && hasPrefix(text, "[THINK]"),
		strings.Contains(text, "</think>") && !strings.Contains(text, "`") && !strings.Contains(text, " </think> "):
		return "reasoning", "a model's reasoning, stored with its tags"
	case r.Type != "episode" && isToolCall(text):
		return "tool call", "a raw tool call"
	}
	return "", ""
}

// junkInLines searches a record that is put together from parts: the items of a nested list,
// the turns of a saved conversation, the columns of a row, or the lines of a block.
func junkInLines(text string, r *export.Record) (kind, what string) {
	const turn = "assistant: "
	hasParts := r.Format == export.Markdown || r.Format.Name == "claude-mem" || strings.HasPrefix(r.Format.Name, "letta")
	if !hasParts || r.Instruction || !strings.Contains(text, "\n") && !strings.HasPrefix(text, turn) || strings.Contains(text, "```") {
		return "", ""
	}
	for line := range strings.Lines(text) {
		line = strings.TrimPrefix(strings.TrimSpace(strings.TrimLeft(line, " \t-*")), turn)
		// A model writes "None" for a part with nothing to say, and quotes errors that end in "undefined".
		if kind, what := junkIn(line, r); kind != "" && (kind != "no value" || line == "undefined" || line == "null") {
			return kind, what
		}
	}
	return "", ""
}

// mentions reports whether the words before a value speak of it, as a note about a bug does.
func mentions(before string) bool {
	before = strings.TrimSpace(before)
	return slices.ContainsFunc(strings.Fields("shows showed show shown printed prints displayed displays rendered renders returned returns as of"),
		func(word string) bool { return strings.HasSuffix(before, " "+word) })
}

func isNoValue(text string, r *export.Record) bool {
	switch text {
	case "undefined", "undefined undefined", "null", "NaN", "nan", "<nil>", "<no value>", "{}", "[]", `""`, `{"facts": []}`, `{"facts":[]}`:
		return true
	}
	// Under a heading such as "Known issues", a person writes this too.
	return text == "None" && r.Format != export.Markdown
}

func isToolCall(text string) bool {
	switch text[0] {
	case '<':
		return hasPrefix(text, "<tool_call>", "<tool_use>", "<function_calls>", "<function=", "<invoke name=", "<|tool_call", "<|python_tag|>",
			"<function_results>", "<tool_response>", "<minimax:tool_call>", "<｜tool▁call")
	case '[', '{':
		has := func(key string) bool {
			return strings.Contains(text, `"`+key+`"`) || strings.Contains(text, "'"+key+"'")
		}
		return strings.HasPrefix(text, "[TOOL_CALLS]") ||
			strings.Contains(text[:min(len(text), 8)], "{") && (has("tool_calls") || has("tool_call_id") || has("tool_use") || has("tool_use_id") || has("function_call") || has("name") && has("arguments"))
	}
	return false
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

var brokenVector = stream{
	Check: checks.Check{
		ID:          "broken-vector",
		Clause:      "§2.5",
		Title:       "A vector cannot be searched",
		Demands:     "Each vector is made of finite numbers, and stands for its own text.",
		Needs:       "an export with vectors (--export)",
		Limits:      "Finds vectors that are zero or not finite, and a file whose vectors are all the same. Vectors of mixed sizes are found by mixed-embeddings.",
		Remedy:      "Embed the text again, and have the code fail when the embedding service does, in place of storing a stand-in.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		r := it.Record
		if r == nil || !r.Has.Has(export.Vector) || r.State == "deleted" {
			return
		}
		if p.Examined(1); r.Embedding.HasNaN() {
			p.Failf(placeOf(r, "not a number"), "a component of the vector is not a finite number, so no distance to it can be measured")
		} else if r.Embedding.IsZero() {
			p.Flagf(placeOf(r, "zero"), "the vector is all zeros, so no search by meaning finds the memory")
		}
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		const few = 3
		otherwise("no record has a vector")(p, f)
		for _, file := range f.Files {
			if file.Vectors >= few && !file.VectorsDiffer && file.TextsDiffer {
				p.Flagf(checks.Place{Subject: "vectors", Path: file.Path, Kind: "all alike"}, "all %d vectors are the same although the texts differ, so a search by meaning cannot tell them apart", file.Vectors)
			}
		}
	},
}
