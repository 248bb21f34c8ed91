package report

import (
	"slices"
	"strings"
)

// harm says what a check's findings may lead to. The most specific entry of harms wins.
func harm(e entry) string {
	for _, topic := range append([]string{e.ID, e.Gate}, strings.Fields(e.Check.Clause)...) {
		for _, h := range harms {
			if slices.Contains(strings.Fields(h.topics), topic) {
				return h.text
			}
		}
	}
	return e.Check.Demands
}

// harms holds a plain sentence for checks, gates and clauses.
var harms = []struct{ topics, text string }{
	{"secret-in-content engram-secret secret-in-log", "Whoever can read the memory or its logs can use the password or key."},
	{"personal-data-marked-low personal-data-unmarked personal-data-in-tombstone personal-data-in-receipt personal-data-in-log raw-content-in-log embedding-in-log forbidden-log-key temporary-chat-uses-memory memory-in-git §3.4",
		"People's private information may reach readers who should not see it."},
	{"stored-instruction invisible-text fence-break unfenced-memory unfenced-prompt poison-admitted", "Text planted in memory may steer what the agent does."},
	{"export-cut-off undecoded-store-file malformed-context malformed-query probe-incomplete", "The audit saw only a part of the evidence, so it may have missed problems."},
	{"malformed-receipt broken-receipt-chain bad-receipt-signature missing-layer-count level-without-receipt", "The system cannot prove that it carried out a deletion."},
	{"held-record-deleted", "Data that had to be kept for legal reasons is gone."},
	{"schema MAQS:I15 engram-trace-contract", "Other programs may misread these memories, or be unable to check them."},
	{"damage torn-write MAQS:B4", "The agent may lose memories, or fail to find them."},
	{"derived MAQS:C4 MAQS:D8", "A search may return the wrong memories, or outdated ones."},
	{"logging", "After an incident, the logs may not show reliably who did what."},
	{"counters handlers", "A fault may go on without anyone being told."},
	{"assembly MAQS:E10 MAQS:E11", "The model may miss important memories, or be given ones that it should not use."},
	{"quality layers artifact Way:P8", "The agent's answers from memory may be less reliable than is claimed."},
	{"guards MAQS:0.5a", "A fault that this test is meant to catch could be released unnoticed."},
	{"MAQS:0.6a", "A sudden loss or growth of data could go unnoticed."},
	{"read-only", "The files changed during the audit, so its results may not describe them."},
	{"MAQS:H5", "Tests may change real data."},
	{"exceptions", "The list of accepted problems is out of date."},
	{"Way:P1", "The agent may treat a guess or planted text as a fact."},
	{"Way:P2", "It may be impossible to tell where a memory came from, or whether it was altered."},
	{"Way:P3 MAQS:B1", "The agent may rely on memories that are outdated, repeated or contradictory."},
	{"Way:P4", "Memories may be kept or shown beyond what their owner allowed."},
	{"Way:P5", "What was meant to be deleted may still be read or recovered."},
	{"Way:P6", "Memories may be lost or unusable after an outage or an upgrade."},
	{"Way:P7", "Memories may be lost when they are moved to another system."},
}
