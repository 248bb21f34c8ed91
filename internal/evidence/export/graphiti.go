package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// graphiti holds the facts, episodes and entities of Graphiti and of hosted
// Zep. Neither defines a file, so the objects are known and any wrapper will do.
var graphiti = &Format{
	Name:      "graphiti",
	Expresses: ID | Type | Content | CreatedAt | SourceRef | WorldTime | Vector,
	Derived:   Type,
	recognises: func(v jsontree.Value) bool {
		return graphitiID(v).IsSet() && (v.Has("fact") || v.Has("name", "summary") || v.Has("name", "labels") ||
			v.Has("content") && (v.Has("source_description") || v.Has("entity_edges") || v.Has("processed") || v.Has("role_type") || v.Has("group_id") || v.Has("role", "created_at")))
	},
	decode: func(d *decoder, v jsontree.Value) {
		if !graphitiID(v).IsSet() {
			d.stray("the key uuid")
			return
		}
		r := d.start(v)
		r.ID, r.Tenant = r.scalar(ID, graphitiID(v)), v.Get("group_id").Str()
		r.CreatedAt = r.foreignTime(CreatedAt, v.Get("created_at"))
		for _, end := range [...]string{"source_node_uuid", "target_node_uuid"} {
			if node := v.Get(end).Str(); node != "" && v.Has("fact") {
				d.refer(Reference{Kind: ToEntity, From: r.ID, To: node, Group: r.Tenant})
			}
		}
		switch {
		case v.Has("fact"):
			r.Type, r.Content = r.unlessEmpty(Type, "semantic"), r.text(Content, v.Get("fact"))
			r.Source.Ref = r.scalar(SourceRef, v.Get("episodes").First())
			r.Episodes = appendStrings(nil, v.Get("episodes"))
			// expired_at is not retention: it is stamped whenever invalid_at is known.
			r.ValidAt, r.InvalidAt = foreignTime(v.Get("valid_at")), foreignTime(v.Get("invalid_at"))
			r.Has.mark(WorldTime, v.Has("valid_at") || v.Has("invalid_at"))
			r.setVector(v.Get("fact_embedding"))
		case v.Has("content"):
			r.Type, r.Content = r.unlessEmpty(Type, "episode"), r.text(Content, v.Get("content"))
			// An episode is raw input, which may repeat another or a fact drawn from it.
			r.Realm, r.Verbatim = r.ID, true
			r.Source.Ref = r.scalar(SourceRef, first(v, "thread_id", "source_description"))
			r.ValidAt = r.foreignTime(WorldTime, v.Get("valid_at"))
		case v.Has("summary"), v.Has("name", "labels"):
			r.Type, r.Content = r.unlessEmpty(Type, "semantic"), r.text(Content, v.Get("summary"))
			r.Realm, r.Collects = "entities", true
			r.setVector(v.Get("name_embedding"))
			d.entity(r.ID, r.Tenant, jsontree.Value{})
		default:
			d.aside("graph element", v, false) // an edge that only joins two nodes
			return
		}
		d.emit()
	},
	lists:     []string{"facts", "edges", "nodes", "episodes"},
	pageSizes: []int{10},
}

// graphitiID allows for Zep's Python client, which writes uuid_.
func graphitiID(v jsontree.Value) jsontree.Value { return first(v, "uuid", "uuid_") }
