package wiring

import (
	"slices"
	"strconv"
	"strings"
)

// value is a text, or a list. A list that has keys is a mapping.
type value struct {
	text   string
	isList bool
	items  []values
	keys   []string
}

// values holds what an expression may be.
type values []value

func textValues(texts ...string) values {
	v := make(values, len(texts))
	for i, text := range texts {
		v[i].text = text
	}
	return v
}

func listValue(items ...values) values { return values{{isList: true, items: items}} }

func listOfTexts(texts []string) values {
	items := make([]values, len(texts))
	for i, text := range texts {
		items[i] = textValues(text)
	}
	return listValue(items...)
}

// texts lists the values that are texts, or a hole if there is none.
func (v values) texts() (texts []string) {
	for _, one := range v {
		if !one.isList {
			texts = append(texts, one.text)
		}
	}
	if texts == nil {
		return []string{hole}
	}
	return texts
}

func (v values) change(change func(string) string) values {
	return textValues(mapped(v.texts(), change)...)
}

// or returns the values of both.
func (v values) or(more values) values {
	both := slices.Clip(v)
	both.add(more)
	return both
}

// add adds values, within the limit, to a list that nothing else adds to.
func (v *values) add(more values) {
	switch room := maxChoices - len(*v); {
	case len(more) <= room:
		*v = append(*v, more...)
	case room >= 0:
		*v = append(append(*v, more[:room]...), value{text: hole})
	}
}

// known drops the values that are wholly unknown, unless all are.
func (v values) known() values {
	if known := slices.DeleteFunc(slices.Clone(v), func(one value) bool { return one.text == hole }); len(known) > 0 {
		return known
	}
	return textValues(hole)
}

// elements returns what a loop over the values sees.
func (v values) elements() (elements values) {
	for _, one := range v {
		switch {
		case !one.isList:
			elements.add(textValues(hole))
		case one.keys != nil:
			elements.add(textValues(one.keys...))
		default:
			for _, item := range one.items {
				elements.add(item)
			}
		}
	}
	return elements
}

// pick returns the item at a position or key. For a hole it returns any item.
func (v values) pick(key string) (picked values) {
	for _, one := range v {
		i := slices.Index(one.keys, key)
		if n, err := strconv.Atoi(key); err == nil && i < 0 {
			i = n
		}
		switch {
		case i >= 0 && i < len(one.items):
			picked.add(one.items[i])
		case one.isList && (hasHole(key) || i >= 0):
			picked.add(listValue(one.items...).elements())
		default:
			picked.add(textValues(hole))
		}
	}
	return picked
}

// words returns each command line that the values may spell, with its words parted by separator.
func (v values) words(depth int) (lines []string) {
	for _, one := range v {
		var line []string
		switch {
		case one.keys != nil || depth > 3:
			line = []string{hole}
		case len(one.items) == 0:
			line = []string{one.text}
		default:
			words := make([][]string, len(one.items))
			for i, item := range one.items {
				words[i] = item.words(depth + 1)
			}
			line = commandLines(words)
		}
		if lines = append(lines, line...); len(lines) > maxChoices {
			break
		}
	}
	if lines == nil {
		return []string{hole}
	}
	return lines
}

// plus joins texts, or lists.
func (v values) plus(other values) (sum values) {
	isList := func(one value) bool { return one.isList }
	if !slices.ContainsFunc(v, isList) && !slices.ContainsFunc(other, isList) {
		return textValues(product(v.texts(), other.texts())...)
	}
	items := func(one value) []values {
		if !one.isList || len(one.items) > maxChoices {
			return []values{textValues(hole)}
		}
		return one.items
	}
	for _, a := range v[:min(len(v), 32)] {
		for _, b := range other[:min(len(other), 32)] {
			sum = append(sum, listValue(slices.Concat(items(a), items(b))...)...)
		}
	}
	return sum
}

// joined returns the paths that result from adding a name to a folder.
func (v values) joined(names values) (paths values) {
	for _, name := range names.texts() {
		if strings.HasPrefix(name, root) {
			paths.add(textValues(name))
		} else {
			paths.add(textValues(product(v.texts(), []string{"/" + name})...))
		}
	}
	return paths
}
