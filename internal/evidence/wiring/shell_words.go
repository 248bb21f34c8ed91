package wiring

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// lines returns each list of fields that the words may expand to.
func (s *shell) lines(words []*syntax.Word) (lines [][]string) {
	choices := make([][]string, len(words))
	for i, word := range words {
		choices[i] = s.word(word)
	}
	for _, line := range commandLines(choices) {
		s.spend(len(line) / 256)
		lines = append(lines, fieldsOf(line))
	}
	return lines
}

// word expands braces, variables and globs.
func (s *shell) word(word *syntax.Word) []string {
	globs, braces := false, false
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			globs, braces = globs || isGlob(part.Value), braces || strings.Contains(part.Value, "{")
		case *syntax.ParamExp:
			globs = true
		}
	}
	var choices []string
	if braces {
		choices = s.braced(word)
	} else {
		choices = s.parts(word.Parts, false)
	}
	if !globs || !slices.ContainsFunc(choices, isGlob) {
		return choices
	}
	return mapped(choices, func(choice string) string {
		fields := strings.Split(choice, separator)
		for i, field := range fields {
			if isGlob(field) {
				if paths := s.expandGlob(field); len(paths) > 0 {
					fields[i] = strings.Join(paths, separator)
				}
			}
		}
		return strings.Join(fields, separator)
	})
}

// braced expands a word that may stand for several, as a{b,c} does.
func (s *shell) braced(word *syntax.Word) []string {
	split := &syntax.Word{Parts: slices.Clone(word.Parts)}
	syntax.SplitBraces(split)
	choices := []string{""}
	for _, parts := range unbraced(split.Parts) {
		choices = productWith(choices, separator, s.parts(parts, false))
	}
	return choices
}

// unbraced returns the words that a{b,c} stands for.
func unbraced(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		endings := [][]syntax.WordPart{{part}}
		if braces, ok := part.(*syntax.BraceExp); ok && !braces.Sequence && len(words)*len(braces.Elems) <= maxChoices {
			endings = nil
			for _, element := range braces.Elems {
				endings = append(endings, element.Parts)
			}
		}
		var longer [][]syntax.WordPart
		for _, word := range words {
			for _, ending := range endings {
				longer = append(longer, append(slices.Clip(word), ending...))
			}
		}
		words = longer
	}
	return words
}

func (s *shell) parts(parts []syntax.WordPart, quoted bool) []string {
	choices := emptyText
	for _, part := range parts {
		values := s.part(part, quoted)
		switch part.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			if !quoted {
				values = mapped(values, func(value string) string { return strings.Join(strings.Fields(value), separator) })
			}
		}
		choices = product(choices, values)
	}
	return choices
}

func (s *shell) part(part syntax.WordPart, quoted bool) []string {
	if !s.spend(1) {
		return []string{hole}
	}
	switch part := part.(type) {
	case *syntax.Lit:
		return []string{unescaped(part.Value, quoted)}
	case *syntax.SglQuoted:
		return []string{part.Value}
	case *syntax.DblQuoted:
		return s.parts(part.Parts, true)
	case *syntax.ParamExp:
		return s.parameter(part)
	case *syntax.CmdSubst:
		return []string{strings.TrimRight(s.subshell().list(part.Stmts, ""), "\n")}
	case *syntax.ExtGlob:
		if part.Op == syntax.GlobExcept { // to plain sh, a negated subshell
			return []string{"!"}
		}
	case *syntax.ArithmExp:
		s.substitutions(part)
	case *syntax.ProcSubst:
		s.subshell().list(part.Stmts, "")
	}
	return []string{hole}
}

// unescaped drops the backslash before punctuation. One before a letter stays, for the paths of Windows.
func unescaped(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	special := "$`\"\\"
	if !quoted {
		special += " ;()!'&|<>{}"
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// document expands a word that is not split into fields.
func (s *shell) document(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return strings.ReplaceAll(s.parts(word.Parts, true)[0], separator, " ")
}

// input returns what a redirection reads.
func (s *shell) input(word *syntax.Word) string {
	if process, ok := word.Parts[0].(*syntax.ProcSubst); ok {
		return s.subshell().list(process.Stmts, "")
	}
	return s.content(s.document(word))
}

// substitutions follows the commands within an expression that is not evaluated.
func (s *shell) substitutions(node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			s.part(node.(syntax.WordPart), true)
			return false
		}
		return true
	})
}
