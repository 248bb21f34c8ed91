package yamltree

import (
	"fmt"
	"strings"
	"testing"
)

func read(text string) error {
	tops, err := Parse([]byte(text))
	if err != nil || len(tops) == 0 {
		return err
	}
	return Check(tops[0])
}

func keys(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "k%d: 1\n", i)
	}
	return b.String()
}

func laughs(levels int) string {
	var b strings.Builder
	b.WriteString("a0: &a0 [x, x]\n")
	for i := range levels {
		fmt.Fprintf(&b, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"many keys", keys(maxKeys), ""},
		{"some aliases", laughs(10), ""},
		{"too many keys", keys(maxKeys + 1), "limit of 5000 keys"},
		{"aliases that multiply", laughs(40), "limit of 200000 values"},
		{"an alias of itself", "a: &a [*a]", "limit of 200 levels"},
		{"a repeated key", "a:\n  b: 1\n  b: 2\n", `3:3: key "b" appears twice`},
		{"a large file", strings.Repeat(" ", MaxSize+1), "limit of 2 MiB"},
	} {
		if err := read(tt.text); (err == nil) != (tt.want == "") || !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}

// FuzzCheck decodes whatever is admitted, which must end.
func FuzzCheck(f *testing.F) {
	f.Add(laughs(3))
	f.Add("a: &a {b: 1}\nc: {<<: *a}\n---\n? [x]\n: y")
	f.Fuzz(func(_ *testing.T, text string) {
		tops, _ := Parse([]byte(text))
		for _, top := range tops {
			if Check(top) == nil {
				_ = top.Decode(new(any))
			}
		}
	})
}
