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
// collection had to scan, within bounds. GOGC, if set, is left to rule.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	afterEachCollection(func() {
		metrics.Read(samples)
		debug.SetGCPercent(growthPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	})
}

func growthPercent(live, scanned uint64) int {
	const leastGrowth, leastPercent, usualPercent = 32 << 20, 5, 100
	return int(min(max(100*max(scanned, leastGrowth)/max(live, 1), leastPercent), usualPercent))
}

func afterEachCollection(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		do()
		afterEachCollection(do)
	}, struct{}{})
}
