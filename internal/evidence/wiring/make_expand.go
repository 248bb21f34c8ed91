package wiring

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// indexOutside returns the index of the first of the characters outside any brackets, or -1.
func indexOutside(text, chars string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return -1
}

// stemOf returns what the % of a pattern matches.
func stemOf(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, starts := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(rest, suffix)
	return stem, starts && ends
}

// expand replaces the references to variables and functions.
func (m *makefile) expand(text string) string {
	m.depth++
	defer func() { m.depth-- }()
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if out.WriteString(before); m.depth > maxDepth || out.Len() > maxText || !m.spend(1+len(before)/256) {
			return hole
		}
		if !found || after == "" {
			return out.String()
		}
		text = after[1:]
		switch end := indexOutside(text, ")}"); {
		case after[0] == '$':
			out.WriteByte('$')
		case (after[0] == '(' || after[0] == '{') && end >= 0:
			out.WriteString(m.reference(text[:end]))
			text = text[end+1:]
		default:
			out.WriteString(m.variable(after[:1]))
		}
	}
}

func (m *makefile) variable(name string) string {
	value, set := m.vars[name]
	if !set || m.expanding[name] {
		return hole
	}
	m.expanding[name] = true
	defer delete(m.expanding, name)
	return m.expand(value)
}

func (m *makefile) reference(inner string) string {
	i := indexOutside(inner, " \t:")
	switch {
	case i < 0:
		return m.variable(m.expand(inner))
	case inner[i] != ':':
		return m.function(inner[:i], inner[i+1:])
	}
	from, to, _ := strings.Cut(m.expand(inner[i+1:]), "=")
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return patsubst(from, to, m.variable(m.expand(inner[:i])))
}

func patsubst(from, to, text string) string {
	return eachWord(text, func(word string) string {
		if stem, matches := stemOf(strings.TrimSpace(from), word); matches {
			return strings.Replace(to, "%", stem, 1)
		}
		return word
	})
}

func eachWord(text string, change func(string) string) string {
	var out strings.Builder
	for word := range strings.FieldsSeq(text) {
		if out.WriteString(change(word) + " "); out.Len() > maxText {
			return hole
		}
	}
	return strings.TrimSpace(out.String())
}

// bound expands text with some variables set.
func (m *makefile) bound(vars map[string]string, text string) string {
	outer := map[string]string{}
	for name := range vars {
		outer[name] = m.vars[name]
	}
	maps.Copy(m.vars, vars)
	defer maps.Copy(m.vars, outer)
	return m.expand(text)
}

func (m *makefile) function(name, text string) string {
	var raw []string
	for rest := text; ; {
		i := indexOutside(rest, ",")
		if i < 0 {
			raw = append(raw, rest)
			break
		}
		raw, rest = append(raw, rest[:i]), rest[i+1:]
	}
	arg := func(i int) string { return m.expand(argument(raw, i)) }
	switch name {
	case "shell":
		return strings.Join(strings.Fields(m.printed(m.expand(text))), " ")
	case "eval":
		m.depth++
		m.parse(m.expand(text), m.Line)
		m.depth--
		return ""
	case "info", "warning", "error":
		return ""
	case "foreach":
		variable := strings.TrimSpace(arg(0))
		return eachWord(strings.Join(m.worthLooping(strings.Fields(arg(1))), " "), func(word string) string {
			return m.bound(map[string]string{variable: word}, strings.Join(raw[min(2, len(raw)):], ","))
		})
	case "call":
		vars := map[string]string{}
		for i := range raw {
			vars[strconv.Itoa(i)] = strings.ReplaceAll(arg(i), "$", "$$")
		}
		return m.bound(vars, "$("+strings.TrimSpace(vars["0"])+")")
	case "if":
		switch condition := strings.TrimSpace(arg(0)); {
		case hasHole(condition) && len(raw) > 2:
			m.mentions(arg(1))
			return arg(2)
		case condition == "":
			return arg(2)
		}
		return arg(1)
	case "or":
		for i := range raw {
			if value := strings.TrimSpace(arg(i)); value != "" && value != hole {
				return value
			}
		}
	case "subst":
		return replaced(arg(2), arg(0), arg(1), -1)
	case "patsubst":
		return patsubst(arg(0), arg(1), arg(2))
	case "addprefix":
		return patsubst("%", strings.TrimSpace(arg(0))+"%", arg(1))
	case "addsuffix":
		return patsubst("%", "%"+strings.TrimSpace(arg(0)), arg(1))
	case "filter", "filter-out":
		patterns := strings.Fields(arg(0))
		return eachWord(arg(1), func(word string) string {
			listed := slices.ContainsFunc(patterns, func(pattern string) bool { _, matches := stemOf(pattern, word); return matches })
			if m.spend(len(patterns)/64) && listed == (name == "filter") {
				return word
			}
			return ""
		})
	default:
		return m.wordFunction(name, m.expand(text))
	}
	return hole
}

// wordFunction applies a function of one list of words.
func (m *makefile) wordFunction(name, text string) string {
	words := strings.Fields(text)
	switch name {
	case "wildcard":
		return eachWord(text, func(glob string) string { return strings.Join(m.expandGlob(glob), " ") })
	case "strip":
		return strings.Join(words, " ")
	case "sort":
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " ")
	case "firstword":
		return argument(words, 0)
	case "lastword":
		return argument(words, len(words)-1)
	case "dir":
		return eachWord(text, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return eachWord(text, path.Base)
	case "basename":
		return eachWord(text, func(word string) string { return strings.TrimSuffix(word, path.Ext(word)) })
	case "abspath", "realpath":
		return eachWord(text, m.abs)
	}
	return hole
}
