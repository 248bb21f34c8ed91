package cli

import "testing"

func TestTheHeapGrowsByWhatACollectionMustScan(t *testing.T) {
	const mib = 1 << 20
	for _, test := range []struct {
		name          string
		live, scanned uint64
		want          int
	}{
		{"the first collection waits for 32 MiB", 0, 0, 800},
		{"a small heap grows by as much", 16 * mib, mib, 200},
		{"one that is full of pointers may double", 400 * mib, 400 * mib, 100},
		{"a large index is collected often", 160 * mib, mib, 20},
		{"but not without end", 4000 * mib, mib, 5},
	} {
		if got := growthPercent(test.live, test.scanned); got != test.want {
			t.Errorf("%s: got %d%%", test.name, got)
		}
	}
}
