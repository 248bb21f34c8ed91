package counters

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// naiveCount is the definition: it counts the events of the same signature, up
// to and including this one, that share its window.
func naiveCount(w window, events []event, now event) (count int) {
	bucket := func(e event) float64 { return math.Floor(float64(e.at) / float64(w.size)) }
	for _, e := range events {
		earlier := e.at < now.at || e.at == now.at && e.line <= now.line
		inside := e.at > now.at-int64(w.size)
		if w.tumbling {
			inside = bucket(e) == bucket(now)
		}
		if e.signature == now.signature && earlier && inside {
			count++
		}
	}
	return count
}

// Times and sizes are so small that most events lie on an edge of some window.
func TestWindowsAgreeWithNaiveModel(t *testing.T) {
	random, file := rand.New(rand.NewPCG(10, 12)), new(telemetry.File)
	for range 3000 {
		w := window{time.Duration(1 + random.IntN(6)), random.IntN(2) == 0}
		events := make([]event, random.IntN(25))
		for i := range events {
			events[i] = event{random.Int64N(24) - 8, random.Uint64N(3), file, i}
		}
		seen := 0
		for _, group := range grouped(events) {
			for i, e := range group {
				seen++
				if n := naiveCount(w, events, e); !w.holds(group, i, n) || w.holds(group, i, n+1) {
					t.Fatalf("%+v over %v: the count at %v is not %d", w, events, e, n)
				}
			}
		}
		if seen != len(events) {
			t.Fatalf("saw %d of %d events", seen, len(events))
		}
	}
}

func TestParseSchedule(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90s": 90 * time.Second, "every 1h30m": 90 * time.Minute, "Daily": 24 * time.Hour, "1.5d": 36 * time.Hour,
		"": 0, "once": 0, "5": 0, "-1h": 0, "3/5m": 0, "99999d": 0,
	} {
		if got := parseSchedule(text); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
