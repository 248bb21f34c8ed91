package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector keeps a large audit from costing twice its size, as it does
// under Go's default of letting the heap double. What an audit keeps, such as
// its index of records, holds few pointers, so collecting more often costs
// little. After each collection the heap may grow by as much as that
// collection had to scan, and by 32 MiB at least, which spares a short
// audit most collections. GOGC, if set, is left to rule.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(growthPercent(0, 0))
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	afterEachCollection(func() {
		metrics.Read(samples)
		debug.SetGCPercent(growthPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	})
}

func growthPercent(live, scanned uint64) int {
	// The runtime takes the heap to be at least smallestHeap.
	const leastGrowth, leastPercent, smallestHeap = 32 << 20, 5, 4 << 20
	return int(max(100*max(min(scanned, live), leastGrowth)/max(live, smallestHeap), leastPercent))
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		do()
		afterEachCollection(do)
	}, struct{}{})
}
