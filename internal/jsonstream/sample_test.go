package jsonstream

import (
	"strings"
	"testing"
)

func TestAWiderHeadShowsTheKeysAfterALongText(t *testing.T) {
	s := New(strings.NewReader(`{"text":"` + strings.Repeat("word ", 600_000) + `","id":"a"}`))
	if s.Samples()[0].Has("id") || !s.Widen() || !s.Samples()[0].Has("id") {
		t.Error("the key is seen too early, or never")
	}
	if s.Widen() {
		t.Error("the head grows past the end of the stream")
	}
}
