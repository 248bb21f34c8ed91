package main

// edition04 audits by 0.4, with the further evidence that it asks of Profile B.
var edition04 = both(
	with("--standard", "0.4"),
	func(e *example) { e.write("before.jsonl", e.read(memories)) },
	add(configFile, "before: before.jsonl", "derived: {index: store/rows.jsonl}", "mapping: {id: id, content: text, vector: vector}"),
)

var derivedMutations = []mutation{
	fails("stale-vector", edition04, says("Prefers cups and ounces in recipes.")),
	flags("reused-vector", edition04, record("0.61,0.52,0.43,0.35,0.04,0.03,0.02,0.07", "0.58,-0.49,0.47,-0.39,0.06,0.02,-0.05,0.03")),
	fails("index-mismatch", edition04, drop(storeRows, `"mem_001"`)),
	flags("stale-summary", edition04, record("Sowed broad beans and garlic on Saturday.", "Sowed peas on Sunday.")),
	fails("derived-from-degraded", edition04, record(`"id":"mem_004"`, `"id":"mem_004","degraded":"timeout"`)),
	fails("unmarked-degraded-record", edition04, add(serviceLog, `{"timestamp":"2026-11-02T12:00:00Z","event":"extraction_degraded","record_id":"mem_001"}`)),
}
