package main

import "strings"

// inNotes adds a folder of notes with these lines in its index, and audits that.
func inNotes(index ...string) step {
	return both(put("memory/MEMORY.md", index...), put("memory/tea.md", "Prefers green tea."), with("--export", "memory"))
}

const teaLine = "- [Tea](tea.md)"

// inDatabase adds a SQLite file with one memory.
func inDatabase(statements string) step {
	return func(e *example) {
		e.must(execute(e.path("app.db"), "CREATE TABLE memories (id INTEGER PRIMARY KEY, content); INSERT INTO memories VALUES (1, 'Prefers tea.');"+statements))
	}
}

// earlier audits a mem0 listing against an earlier one.
func earlier(before, after string) step {
	return both(put("then.json", before), put("now.json", after), with("--before", "then.json", "--export", "now.json"))
}

const annsTea = `{"id":"a","memory":"Prefers tea.","user_id":"ann"}`

var damageMutations = []mutation{
	fails("junk-text", swap(memories, "Likes train routes with at most one change.", "[object Object]")),
	fails("broken-vector", swap(memories, "[0.61,0.52,", "[0.61,null,")),
	flags("implausible-time", swap(memories, `"created_at":"2026`, `"created_at":"1970`)),
	fails("broken-reference", inNotes(teaLine, "- [Gone](gone.md)")),
	flags("unindexed-note", inNotes("- Nothing is listed.")),
	flags("search-index-out-of-step", inDatabase("CREATE VIRTUAL TABLE memories_fts USING fts5(content, content='memories')"), with("--export", "app.db")),
	fails("past-load-limit", inNotes(strings.Repeat(teaLine+"\n", 201))),
	fails("merge-conflict", inNotes("<<<<<<< ours", teaLine, "=======", ">>>>>>> theirs")),
	fails("torn-file", inNotes(teaLine, "- Caf\xc3")),
	flags("store-wiped", earlier(annsTea+"\n"+strings.Repeat(`{"id":"b","memory":"Cycles.","user_id":"bo"}`+"\n", 2), "[]")),
	fails("lost-metadata", earlier(annsTea, `{"id":"a","memory":"Prefers tea."}`)),
	fails("item-schema", put("own.json", `{"required": ["team"]}`), recordsSetting("item_schema: own.json")),
	flags("memory-in-git", inDatabase(""), committed),
}
