package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// letta is the Letta Agent File. The whole file is one item, and each block of
// core memory is a record.
var letta = &Format{
	Name:      "letta",
	Expresses: ID | Content | VisibleTo,
	Omits:     "archival memory",
	recognises: func(v jsontree.Value) bool {
		return v.Get("agents").Kind() == jsontree.Array && (v.Has("blocks") || v.Get("agents").First().Has("block_ids"))
	},
	decode: decodeAgentFile,
}

// lettaLegacy is the earlier Agent File: one agent, whose blocks have times and no ids.
var lettaLegacy = &Format{
	Name:       "letta-legacy",
	Expresses:  ID | Content | CreatedAt,
	Omits:      letta.Omits,
	recognises: func(v jsontree.Value) bool { return v.Has("agent_type", "core_memory") },
	decode: func(d *decoder, agent jsontree.Value) {
		if !agent.Has("core_memory") {
			d.stray("the key core_memory")
			return
		}
		decodeBlocks(d, agent.Get("core_memory"), nil)
		decodeAsides(d, "", agent)
	},
}

func decodeAgentFile(d *decoder, file jsontree.Value) {
	if !file.Has("agents") {
		d.stray("the keys agents and blocks")
		return
	}
	readers, held, n := map[string][]string{}, map[string]int{}, 0
	for block := range file.Get("blocks").Elements() {
		held[block.Get("id").Str()] = 1
	}
	for agent := range file.Get("agents").Elements() {
		for block := range agent.Get("block_ids").Elements() {
			readers[block.Str()] = appendStrings(readers[block.Str()], agent.Get("id"))
			d.seek(block)
			d.refer(Reference{Kind: ToBlock, From: fmt.Sprintf("agents[%d]", n), To: block.Str(), Sound: held[block.Str()]})
		}
		decodeAsides(d, fmt.Sprintf("agents[%d].", n), agent)
		n++
	}
	decodeBlocks(d, file.Get("blocks"), readers)
	decodeAsides(d, "", file)
}

// decodeBlocks names a block by its label. Its id is only a position, which
// another export of the same agent may give to another block.
func decodeBlocks(d *decoder, blocks jsontree.Value, readers map[string][]string) {
	seen := map[string]int{}
	for block := range blocks.Elements() {
		d.seek(block)
		if !isObject(block) {
			d.stray("the keys label and value")
			continue
		}
		r, label := d.start(block), block.Get("label").Str()
		r.LocalID = block.Get("id").Str()
		r.ID, r.Content = r.unlessEmpty(ID, cmp.Or(label, r.LocalID)), r.text(Content, block.Get("value"))
		if seen[label]++; seen[label] > 1 && label != "" {
			r.ID += fmt.Sprintf("#%d", seen[label])
		}
		r.CreatedAt, r.UpdatedAt = r.foreignTime(CreatedAt, block.Get("created_at")), foreignTime(block.Get("updated_at"))
		r.VisibleTo = append(r.VisibleTo, readers[r.LocalID]...)
		r.Realm = r.Path + " " + strings.Join(r.VisibleTo, " ")
		r.Has.mark(VisibleTo, readers != nil)
		r.Instruction = strings.Contains(label, "persona")
		d.emit()
	}
}

// decodeAsides delivers the parts of a file, or of an agent, that are not memory.
func decodeAsides(d *decoder, prefix string, v jsontree.Value) {
	for key, part := range v.Members() {
		switch key {
		case "secrets", "tool_exec_environment_variables":
			// Current files map names to values; legacy files list key and value.
			n := 0
			leak := func(value jsontree.Value) {
				if value.Str() != "" {
					d.seek(value)
					d.aside(fmt.Sprintf("%s%s[%d]", prefix, key, n), value, true)
				}
				n++
			}
			for _, value := range part.Members() {
				leak(value)
			}
			for variable := range part.Elements() {
				leak(variable.Get("value"))
			}
		case "messages", "tools", "files", "mcp_servers", "skills":
			n := 0
			for element := range part.Elements() {
				d.seek(element)
				d.aside(fmt.Sprintf("%s%s[%d]", prefix, key, n), element, false)
				n++
			}
		case "agents", "blocks", "core_memory": // read by the caller
		default:
			d.seek(part)
			d.aside(prefix+key, part, false)
		}
	}
}
