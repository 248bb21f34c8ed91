package cli

import "testing"

func TestTheHeapGrowsByWhatACollectionMustScan(t *testing.T) {
	const mib = 1 << 20
	for _, test := range []struct {
		name          string
		live, scanned uint64
		want          int
	}{
		{"a small heap is left alone", 10 * mib, mib, 100},
		{"so is one that is full of pointers", 400 * mib, 400 * mib, 100},
		{"a large index is collected often", 160 * mib, mib, 20},
		{"but not without end", 4000 * mib, mib, 5},
	} {
		if got := growthPercent(test.live, test.scanned); got != test.want {
			t.Errorf("%s: got %d%%", test.name, got)
		}
	}
}
