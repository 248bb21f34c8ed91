package export

// langGraphStore is the database of LangGraph's SqliteStore, whose rows are those of its PostgresStore.
var langGraphStore = &system{
	format: &Format{Name: "langgraph-sqlite", Expresses: langGraph.Expresses},
	signs:  []string{"store: prefix key value"},
	tables: func(*database) []memoryTable {
		return []memoryTable{{name: "store", id: "key", decode: langGraph.decode}}
	},
}
