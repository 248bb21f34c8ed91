package export

import (
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// langGraph is the result of a LangGraph store's search, or the rows of the
// table in which PostgresStore keeps the same items.
var langGraph = &Format{
	Name:      "langgraph",
	Expresses: ID | Content | CreatedAt | Expiry,
	recognises: func(v jsontree.Value) bool {
		return v.Has("key", "value") && (v.Get("namespace").Kind() == jsontree.Array || v.Has("namespace_path") || v.Has("prefix", "created_at"))
	},
	decode: func(d *decoder, v jsontree.Value) {
		if !v.Has("key", "value") {
			d.stray("the keys namespace, key and value")
			return
		}
		r := d.start(v)
		r.Tenant, r.LocalID = namespaceOf(v), v.Get("key").Scalar()
		r.ID = r.unlessEmpty(ID, r.Tenant+"/"+r.LocalID)
		text := textOfValue(v.Get("value"))
		r.Content = r.anyContent(text)
		r.CreatedAt = r.foreignTime(CreatedAt, first(v, "createdAt", "created_at"))
		r.UpdatedAt = foreignTime(first(v, "updatedAt", "updated_at"))
		r.ValidTo = r.foreignTime(Expiry, v.Get("expires_at"))
		d.emit()
		if isString(text) {
			d.beside(r, v.Get("value"))
		}
	},
	lists:     []string{"items"},
	pageSizes: []int{10},
}

// namespaceOf joins the labels with slashes, however the producer wrote them.
func namespaceOf(v jsontree.Value) string {
	if path := v.Get("namespace_path"); path.IsSet() {
		return strings.ReplaceAll(path.Str(), ":", "/")
	}
	if prefix := v.Get("prefix"); prefix.IsSet() {
		return strings.ReplaceAll(prefix.Str(), ".", "/")
	}
	return strings.Join(appendStrings(make([]string, 0, 4), v.Get("namespace")), "/")
}

// textOfValue returns the text under a customary key, or else the whole value.
func textOfValue(value jsontree.Value) jsontree.Value {
	for v := value; isObject(v); {
		if v = first(v, "text", "content", "memory", "data"); isString(v) {
			return v
		}
	}
	return value
}
