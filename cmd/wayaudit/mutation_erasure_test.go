package main

const (
	deletionLog   = "logs/deletions.jsonl"
	storeRows     = "store/rows.jsonl"
	deletedText   = "The spare key is under the third flowerpot by the shed."
	deletedVector = "[0.03,0.05,-0.02,0.04,0.62,-0.51,0.44,0.38]"
)

var erasureMutations = []mutation{
	fails("logical-residue", record(`"id":"mem_001"`, `"id":"mem_gone"`)),
	fails("shared-fact-masking-leak", swapAll(memories, `["user_2",`, `["user_1","user_2",`)),
	fails("physical-text-residue", add(storeRows, `{"text":"`+deletedText+`"}`)),
	fails("physical-vector-residue", add(storeRows, `{"vector":`+deletedVector+`}`)),
	fails("subject-record", with("--subject", "user_1")),
	fails("subject-residue", add(storeRows, `{"user_id":"user_gone"}`), with("--subject", "user_gone")),
	fails("residue-outside-store", add(serviceLog, `{"message":"`+deletedText+`"}`)),
	flags("undecoded-store-file", swap(storeRows, "{", "age-encryption.org/v1\n{")),
	fails("semantic-residue", record("[0.61,0.52,0.43,0.35,0.04,0.03,0.02,0.07]", "[0.1,0.1,0,0,0.6,-0.5,0.4,0.4]")),
	fails("model-residue", probed("extraction", "model-remembers")),
	fails("torn-write", bring("mem0-torn", "mem0"), with("--store", "mem0")),

	fails("malformed-receipt", swap(deletionLog, `"request_id":"del_1",`, "")),
	fails("broken-receipt-chain", drop(deletionLog, "MODEL")),
	fails("bad-receipt-signature", swap(deletionLog, `"nodes":1`, `"nodes":2`)),
	fails("missing-layer-count", swap(deletionLog, `"graph_edges":2,`, "")),
	fails("personal-data-in-receipt", swap(deletionLog, `"level"`, `"text":"`+deletedText+`","level"`)),
	fails("receipt-admits-residue", bring("tombstone/mixed", "t"), swap(configFile, "logs: "+deletionLog, "logs: t/ledger.jsonl")),
	fails("receipt-contradicted", bring("tombstone", "t"), swap(configFile, "logs: "+deletionLog, "logs: t/clean/ledger.jsonl"), with("--store", "t/erased-vector.json")),
	fails("level-without-receipt", drop(deletionLog, "MODEL")),
}
