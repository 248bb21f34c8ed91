package jsontree

import (
	"strings"
	"testing"
)

// searched lists the leaves that a search sees, which finds the value "bad".
func searched(t *testing.T, p *Parser, e *Examiner, text string, keys ...string) string {
	t.Helper()
	v, err := p.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var seen []string
	v.Get(keys...).SearchLeaves(e, func(key string, leaf Value) bool {
		seen = append(seen, key+"="+leaf.Scalar())
		return leaf.Str() == "bad"
	})
	return strings.Join(seen, " ")
}

func TestLeavesComeWithTheirKeys(t *testing.T) {
	const text = `{"a": "x", "b": {"c": 1, "d": null, "e": []}, "tags": ["y", {"f": "z"}, ["w"]], "vector": [0.1, 0.2], "g": [7, "v"], "h": true}`
	for want, keys := range map[string][]string{"a=x c=1 tags=y f=z tags=w g=7 g=v": nil, "c=1": {"b"}, "a=x": {"a"}, "": {"none"}} {
		if got := searched(t, new(Parser), new(Examiner), text, keys...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyWhatWasClearedIsLeftOut(t *testing.T) {
	p, e := new(Parser), new(Examiner)
	for range 2 {
		searched(t, p, e, `{"a": "x", "b": {"in": ["bad"], "ok": 1}, "c": "y", "d": "z"}`)
	}
	const next = `{"a": "x", "b": {"in": ["bad"], "ok": 1}, "c": "new", "password": "z"}`
	if got := searched(t, p, e, next); got != "in=bad c=new password=z" {
		t.Errorf("got %q", got)
	}
	if got := searched(t, p, new(Examiner), next); got != "a=x in=bad ok=1 c=new password=z" {
		t.Errorf("another examiner saw %q", got)
	}
}
