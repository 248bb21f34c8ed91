package quality

import (
	"math"
	"testing"
)

// The standard's change log gives this interval for 494 of 500.
func TestWilson(t *testing.T) {
	got := wilson(494, 500)
	if math.Abs(got[0]-0.974) > 0.0005 || math.Abs(got[1]-0.994) > 0.0006 {
		t.Errorf("wilson(494, 500) = %v, want about [0.974 0.994]", *got)
	}
	if got := wilson(0, 3); got[0] > 1e-12 || got[1] < 0.56 {
		t.Errorf("wilson(0, 3) = %v, want about [0 0.5615]", *got)
	}
}
