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

func TestASampleIsNoCopyOfALongText(t *testing.T) {
	long := strings.Repeat(`a \"b\" `, headSize/4)
	s := New(strings.NewReader(`{"first":"` + long + `","id":"7","second":"` + long + `","last":true}`))
	for s.Widen() {
	}
	sample := s.Samples()[0]
	if sample.Get("id").Str() != "7" || !sample.Has("first", "second", "last") || len(sample.Raw()) > 100 {
		t.Errorf("got a sample of %d bytes with %d keys", len(sample.Raw()), sample.Len())
	}
}
