package stores

import (
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// The media of Qdrant: a collection in local mode, which is Python mem0's default store, and a server's segments.
const (
	Qdrant       residue.Medium = "Qdrant"
	QdrantServer residue.Medium = "Qdrant server"
)

var qdrant = system{
	layouts: []residue.Layout{
		{Medium: Qdrant, Tables: hasPoints, Keeps: both},
		{
			Medium: QdrantServer, Named: named("payload_storage/page_*.dat"),
			Undecoded: codec.Undecoded{Why: "holds the payloads of a Qdrant server, which are compressed", TextOnly: true},
		},
		{Medium: QdrantServer, Named: named("vector_storage*/quantized.data"), Undecoded: codec.Quantised},
	},
	read: func(s *Stores) reader { return reader{database: s.inspectPoints} },
}

func hasPoints(db *sqlitefile.DB) bool { return db.Has("points", "id", "point") }

func (s *Stores) inspectPoints(f file, db *sqlitefile.DB) error {
	if !hasPoints(db) {
		return nil
	}
	// mem0 keeps the phrases that it takes from memories, and its installation's id, in collections of their own.
	collection := path.Base(path.Dir(f.path))
	isMemories := !strings.HasSuffix(collection, "_entities") && collection != "mem0migrations"
	points := func(db *sqlitefile.DB, yield func(Survivor)) error {
		return db.Rows("points", []string{"point"}, func(_ int64, v []sqlitefile.Value) {
			state, _ := document.Pickle(v[0].Bytes) // a point that makes no sense is still searched as bytes
			point := state.Get("__dict__")
			live := documentRecord(point)
			if live.Vector == nil {
				live.Vector = point.Get("vector").At(0).Floats() // the first of its named vectors
			}
			if live.Path, live.Current = f.path, isMemories; !isMemories {
				live.Row.Key, live.ID = live.ID, ""
			}
			yield(live)
		})
	}
	s.survivorsIn(f, points)
	return points(db, func(live Survivor) {
		if live.ID != "" {
			s.Live.add(live.ID)
		}
	})
}
