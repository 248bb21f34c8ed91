package jsontree

import (
	"strings"
	"testing"
)

// searched lists the leaves that a search sees, which finds the value "bad".
func searched(t *testing.T, cleared *Cleared, text string, keys ...string) string {
	t.Helper()
	v, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var seen []string
	v.Get(keys...).SearchLeaves(cleared, func(key string, leaf Value) bool {
		seen = append(seen, key+"="+leaf.Scalar())
		return leaf.Str() == "bad"
	})
	return strings.Join(seen, " ")
}

func TestLeavesComeWithTheirKeys(t *testing.T) {
	const text = `{"a": "x", "b": {"c": 1, "d": null, "e": []}, "tags": ["y", {"f": "z"}, ["w"]], "vector": [0.1, 0.2], "g": true}`
	for want, keys := range map[string][]string{"a=x c=1 tags=y f=z tags=w": nil, "c=1": {"b"}, "a=x": {"a"}, "": {"none"}} {
		if got := searched(t, new(Cleared), text, keys...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyWhatWasClearedIsLeftOut(t *testing.T) {
	cleared := new(Cleared)
	searched(t, cleared, `{"a": "x", "b": "bad", "c": "y", "d": "z"}`)
	if got := searched(t, cleared, `{"a": "x", "b": "bad", "c": "new", "password": "z"}`); got != "b=bad c=new password=z" {
		t.Errorf("got %q", got)
	}
}
