package notes

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// readFront takes the front matter off the body. A first line of dashes that no key follows is only a rule.
func (n *Note) readFront() {
	first, rest, _ := strings.Cut(n.Text, "\n")
	if strings.TrimRight(first, " \t") != "---" || !startsWithKey(rest) {
		return
	}
	size := 0
	for line := range strings.Lines(rest) {
		if fence := strings.TrimRight(line, " \t\n"); fence == "---" || fence == "..." {
			n.Body, n.BodyLine = rest[size+len(line):], 3+strings.Count(rest[:size], "\n")
			n.Front = frontValue(rest[:size])
			n.FullFront = withLines(n.Front, rest[:size])
			return
		}
		size += len(line)
	}
	n.tear(1, OpenFront)
}

func startsWithKey(text string) bool {
	line, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	key, _, found := strings.Cut(line, ":")
	return found && key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
}

// frontValue returns front matter as JSON. Cursor writes some that is not YAML, and that stays a text.
func frontValue(text string) jsontree.Value {
	var encoded []byte
	if fields, ok := plainFields(text); ok {
		encoded, _ = json.Marshal(fields) // strings always encode
	} else if fields, ok := yamlFields(text); ok {
		encoded, _ = json.Marshal(fields) // nil for what JSON cannot hold
	}
	if encoded == nil {
		encoded, _ = json.Marshal(text)
	}
	value, _ := jsontree.Parse(string(encoded)) // what lies past the parser's limits is missing
	return value
}

// withLines adds each line of the text, under the key that it seems to have, where front lacks the keys or may lack a comment.
func withLines(front jsontree.Value, text string) jsontree.Value {
	if front.Kind() == jsontree.Object && !strings.Contains(text, "#") {
		return front
	}
	var lines []map[string]string
	for line := range strings.Lines(text) {
		key, value := "", strings.TrimLeft(line, " \t#")
		if startsWithKey(value) && strings.Contains(value, ": ") {
			key, value, _ = strings.Cut(value, ":")
		}
		lines = append(lines, map[string]string{key: strings.Trim(value, " \t\n\"'")})
	}
	encoded, _ := json.Marshal(lines) // strings always encode
	value, _ := jsontree.Parse("[" + string(encoded) + "," + cmp.Or(front.Raw(), "null") + "]")
	return value
}

func yamlFields(text string) (fields map[string]any, ok bool) {
	tops, err := yamltree.Parse([]byte(text))
	ok = err == nil && len(tops) == 1 && yamltree.Check(tops[0]) == nil && tops[0].Decode(&fields) == nil
	return fields, ok
}
