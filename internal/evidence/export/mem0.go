package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

const mem0Fields = ID | Content | Subject | CreatedAt | Expiry

// mem0 is the result of get_all, from the npm or Python library or the platform.
var mem0 = &Format{
	Name:      "mem0",
	Expresses: mem0Fields,
	recognises: func(v jsontree.Value) bool {
		return v.Has("id") && isString(v.Get("memory"))
	},
	decode: func(d *decoder, v jsontree.Value) {
		if !v.Has("memory") {
			d.stray("the keys id and memory")
			return
		}
		r := d.start(v)
		r.ID, r.Content = r.scalar(ID, v.Get("id")), r.text(Content, v.Get("memory"))
		decodeMem0(r, v, v.Get("metadata"))
		d.emit()
	},
	lists:     []string{"results"},
	envelope:  func(d *decoder, wrapper jsontree.Value) { d.aside("relations", wrapper.Get("relations"), false) },
	pageSizes: []int{20, 100},
}

// decodeMem0 fills what a listed memory and a stored payload have in common.
func decodeMem0(r *Record, v, metadata jsontree.Value) {
	r.setOwner(first(v, "user_id", "userId"), first(v, "agent_id", "agentId"))
	r.Thread = mem0Thread(v)
	r.CreatedAt = r.foreignTime(CreatedAt, first(v, "createdAt", "created_at"))
	r.UpdatedAt = foreignTime(first(v, "updatedAt", "updated_at"))
	expiry := first(v, "expiration_date", "expirationDate")
	if !expiry.IsSet() {
		expiry = metadata.Get("expiration_date")
	}
	// mem0 serves a memory through the whole of its last day.
	r.ValidTo = endOfDay(r.foreignTime(Expiry, expiry))
	r.InvalidatedBy = v.Get("replaced_by").Str()
	if metadata.Get("memory_type").Str() == "procedural_memory" {
		r.Type, r.Instruction = "procedural", true
	}
}

// mem0Thread reads the keys by which mem0 divides one user's memories.
func mem0Thread(v jsontree.Value) Thread {
	return Thread{first(v, "agent_id", "agentId").Scalar(), first(v, "app_id", "appId").Scalar(), first(v, "run_id", "runId", "session_id").Scalar()}
}
