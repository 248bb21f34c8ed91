package wiring

import (
	"slices"
	"strings"
)

// This file combines the texts that a word or an expression may stand for.

// separator parts the fields of an expanded word, and the elements of an array.
const separator = "\x1f"

// emptyText is where a product starts. Lists of choices are shared, and never changed.
var emptyText = []string{""}

// commandLines returns each line that takes one choice for each word, with a separator before every word.
func commandLines(words [][]string) []string {
	lines := emptyText
	var fixed []byte // the words since the last that had several choices
	for _, choices := range words {
		fixed = append(fixed, separator...)
		if choices = distinct(choices); len(choices) == 1 && len(fixed) <= maxText {
			fixed = append(fixed, choices[0]...)
		} else {
			lines, fixed = productWith(lines, string(fixed), choices), fixed[:0]
		}
	}
	return product(lines, []string{string(fixed)})
}

// fieldsOf parts a line at its separators, and leaves out what is empty.
func fieldsOf(line string) []string {
	fields := make([]string, 0, strings.Count(line, separator)+1)
	for field := range strings.SplitSeq(line, separator) {
		if field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// product joins each of the texts with each of the choices.
func product(texts, choices []string) []string { return productWith(texts, "", choices) }

// productWith puts something between each text and each choice.
func productWith(texts []string, between string, choices []string) (joined []string) {
	if len(texts) == 1 && len(choices) == 1 && texts[0] == "" && between == "" && len(choices[0]) <= maxText {
		return choices
	}
	size := 0
	joined = slices.Grow(joined, min(len(texts)*len(choices), maxChoices))
	for _, text := range texts {
		for _, choice := range choices {
			if size += len(text) + len(between) + len(choice); len(joined) == maxChoices || size > maxText {
				return append(joined, hole)
			}
			joined = append(joined, text+between+choice)
		}
	}
	return joined
}

// distinct keeps the first of each text, since repeats multiply in a product.
func distinct(texts []string) []string {
	if len(texts) < 2 {
		return texts
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// mapped returns the result of change for each text.
func mapped(texts []string, change func(string) string) []string {
	changed := make([]string, len(texts))
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}

// replaced is strings.Replace within the limit on a text's size.
func replaced(text, old, by string, n int) string {
	if old == "" || strings.Count(text, old)*len(by) > maxText {
		return hole
	}
	return strings.Replace(text, old, by, n)
}

// interpolate returns each text that results from replacing the expressions between open and end.
func interpolate(text, open, end string, evaluate func(string) []string) []string {
	results := []string{""}
	for {
		before, rest, opened := strings.Cut(text, open)
		expression, after, closed := strings.Cut(rest, end)
		if !opened || !closed {
			return product(results, []string{text})
		}
		results, text = product(results, product([]string{before}, evaluate(strings.TrimSpace(expression)))), after
	}
}
