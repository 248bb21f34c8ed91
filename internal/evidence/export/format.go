package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// Format reads one kind of export. Each has a file of its own.
type Format struct {
	Name string
	// Expresses holds the Way fields for which the format has a source.
	Expresses Fields
	// Derived holds those of them that are filled by a convention of ours.
	Derived Fields
	// Omits names what the system keeps and an export of this format never shows.
	Omits string

	// KeepsDeleted is set if the system is meant to keep the text of what it marks as deleted.
	KeepsDeleted bool

	// recognises reports whether a value is an item of the format.
	recognises func(item jsontree.Value) bool
	// decode turns one item into records. It runs on any core.
	decode func(d *decoder, item jsontree.Value)

	// complete, if set, adds to each record before it is emitted.
	complete func(d *decoder, r *Record)

	// lists names the arrays in which the system's own wrapper object holds the
	// items. Items in any other wrapper are found by their shape.
	lists []string
	// onlyLists keeps items from being sought in any other array.
	onlyLists bool
	// envelope, if set, sees the rest of a wrapper.
	envelope func(d *decoder, wrapper jsontree.Value)
	// columns are those by which the system's table is known in CSV.
	columns []string
	// pageSizes are the numbers of items at which the system stops a listing by default.
	pageSizes []int
}

// foreign lists the formats other than Way, in the order in which they are tried.
var foreign = []*Format{engramBundle, oamp, amsp, memoryOps, letta, lettaLegacy, chroma, mcpMemory, langGraph, graphiti, mem0}

// layout says how one file holds its items.
type layout struct {
	format *Format
	// lists holds the paths of the arrays to open in each top-level object.
	lists []string
	// copyText marks the text format of PostgreSQL's COPY, which doubles backslashes.
	copyText bool
	// assembled marks items that were put together from several places in the file.
	assembled bool
	// line, if set, is the line of every item: that of the string which encodes them all.
	line int
	// decode, if set, takes the place of the format's, and realm is that of the records: a database has one for each table.
	decode func(d *decoder, row jsontree.Value)
	realm  string
}
