package timestamp

import (
	"testing"
	"time"
)

func TestSpellingsOfOneMoment(t *testing.T) {
	want := time.Date(2026, 11, 2, 9, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-11-02T09:30:00Z", "2026-11-02 10:30:00+01", "2026-11-02t09:30", "2026/11/02 09:30:00 UTC", "2026-11-02T09:30Z[UTC]",
		"1793611800", "1793611800.0", "1793611800000", "1793611800000000", "1793611800000000000", "/Date(1793611800000)/",
	} {
		if got := Loose(text, 1e8); !got.Valid || !got.Equal(want) {
			t.Errorf("%s: got %+v", text, got)
		}
	}
	for _, text := range []string{"soon", "42", "-1793611800", "NaN", "11/02/2026"} {
		if got := Loose(text, 1e8); got.Valid {
			t.Errorf("%s: got %v", text, got.Time)
		}
	}
	if got := Loose("1793611800000000001", 0); got.Nanosecond() != 1 {
		t.Errorf("a nanosecond was lost: %v", got.Time)
	}
}
