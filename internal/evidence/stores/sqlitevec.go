package stores

import (
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// sqliteVec keeps float32s as they are, and needs a word only where a column has another type.
var sqliteVec = system{layouts: []residue.Layout{{
	Medium: residue.SQLite, Undecoded: codec.Quantised,
	Tables: func(db *sqlitefile.DB) bool { return db.Declares("vec0", "int8[") || db.Declares("vec0", " bit[") },
}}}
