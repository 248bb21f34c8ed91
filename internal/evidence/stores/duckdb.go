package stores

import (
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// DuckDB is the medium of its database and its log.
const DuckDB residue.Medium = "DuckDB"

// duckDB chooses a compression for each segment of a column, and nothing in a freed block says which.
var duckDB = system{layouts: []residue.Layout{
	{
		Medium: DuckDB, Format: "duckdb", Starts: func(head []byte) bool { return len(head) > 20 && string(head[8:12]) == "DUCK" && head[19] == 0 },
		Unlisted: true, Undecoded: codec.Undecoded{Why: "is a DuckDB database, which may compress texts with FSST and vectors with ALP"},
	},
	{Medium: DuckDB, Named: named("*.duckdb.wal")},
}}
