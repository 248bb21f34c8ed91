package trail

import (
	"slices"
	"strings"
)

// act is what an entry of a log does to memory.
type act uint8

const (
	neither act = iota
	reads
	writes
)

// actOf reads the name of an operation or an event, such as OpenTelemetry's search_memory or MemoryOps' memory_created.
func actOf(name string) act {
	name = strings.ToLower(name)
	has := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(name, stem) })
	}
	switch {
	case !has("memor") || has("skip", "block", "drop", "reject", "denied", "fail", "memory_store"):
		return neither
	case has("creat", "add", "save", "writ", "stored", "insert", "upsert", "updat", "merg", "pending", "archiv", "restor", "delet"):
		return writes
	case has("retriev", "search", "recall", "read"):
		return reads
	}
	return neither
}
