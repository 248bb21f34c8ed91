package jsontree

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

const model = `{"id":"a1", "n": 12,"in":{"k\u0065y":true,"list":[{"x":1,"y":"é"},{"x":2}],"none":{}} ,"last":null}`

// checkFollowing holds a parser that has seen other texts to one that has not.
func checkFollowing(t *testing.T, p *Parser, text string) {
	t.Helper()
	var fresh Parser
	_, want := fresh.Parse(text)
	same := func(a, b node) bool {
		aKey, bKey := p.key(&a), fresh.key(&b)
		a.name, b.name = name{}, name{}
		return a == b && aKey == bKey
	}
	if _, got := p.Parse(text); !reflect.DeepEqual(got, want) || want == nil && !slices.EqualFunc(p.nodes, fresh.nodes, same) {
		t.Fatalf("%s after %s:\ngot  %v %v\nwant %v %v", text, p.last.text, got, p.nodes, want, fresh.nodes)
	}
}

func TestTheLastTextDoesNotChangeTheResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", " ", "3", ".5", `"`, ",", "}", "]", `"id":0,`, `,"n":[]`, `,"key":1`, `{"x":1}`, `\n`, "\xff"}
	var p Parser
	for range 20_000 {
		text := model
		for range random.IntN(3) {
			from := random.IntN(len(text))
			text = text[:from] + pieces[random.IntN(len(pieces))] + text[min(from+random.IntN(3), len(text)):]
		}
		checkFollowing(t, &p, text)
	}
}

func FuzzFollow(f *testing.F) {
	f.Add(model, `{"id":"b22", "n": 123,"in":{"key":false,"list":[{"x":1,"x":2}]}}`)
	f.Add(manyKeys(fewKeys, "new"), manyKeys(fewKeys, "k3"))
	f.Fuzz(func(t *testing.T, first, second string) {
		var p Parser
		for _, text := range []string{first, first, second, first} {
			checkFollowing(t, &p, text)
		}
	})
}
