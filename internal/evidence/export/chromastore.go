package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// chromaStore is chroma.sqlite3. Its rows are put together as the result of get has them.
var chromaStore = &system{
	format:  &Format{Name: "chroma-sqlite", Expresses: chroma.Expresses &^ Vector, Derived: chroma.Derived, Omits: "the vectors, which are in the files beside it"},
	signs:   []string{"embeddings: embedding_id segment_id", "embedding_metadata: key string_value"},
	indexed: true,
	tables: func(*database) []memoryTable {
		const query = `SELECT e.embedding_id AS ids, e.segment_id AS segment,
			(SELECT string_value FROM embedding_metadata m WHERE m.id = e.id AND key = 'chroma:document') AS documents,
			(SELECT json_group_object(key, coalesce(string_value, int_value, float_value)) FROM embedding_metadata m
				WHERE m.id = e.id AND key != 'chroma:document') AS metadatas
			FROM embeddings e ORDER BY e.id`
		const documented = `EXISTS (SELECT 1 FROM embedding_metadata d WHERE d.id = m.id AND d.key = 'chroma:document')`
		return []memoryTable{{name: "embeddings", query: query, joins: []string{"embedding_metadata"}, id: "embedding_id", text: "documents", live: documented, decode: func(d *decoder, row jsontree.Value) {
			d.realm += row.Get("segment").Str() // ids are unique within a collection
			chroma.decode(d, row)
		}}}
	},
}
