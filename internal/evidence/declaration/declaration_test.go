package declaration

import "testing"

func FuzzDeclarations(f *testing.F) {
	f.Add(`[{"id":"I10","declared":{"threshold":3,"window":{"type":"sliding","size":"5m"},"key":"k","action":"aggregate"}},{"declared":{"window":"5m"}}]`)
	f.Add(`{"layers":["persistent",1,null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		counters, notCounters := Counters("f", []byte(text))
		if _, notLayers := Layers("f", []byte(text)); notCounters == nil && notLayers == nil {
			t.Error("one text is of both formats")
		}
		for id, c := range counters {
			if c.Over(Counter{}) != c || c.GluedWindow != "" && c.WindowSize != "" {
				t.Errorf("%s is %+v", id, c)
			}
		}
	})
}
