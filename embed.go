// Package wayaudit embeds the MAQS-Way standard, so that the files at the top
// of the repository are the only copy. Package standard gives typed access.
package wayaudit

import "embed"

// Standard holds maqs-way-standard.json and the two schemas under schemas/.
//
//go:embed maqs-way-standard.json schemas/memory-item.schema.json schemas/deletion-marker.schema.json
var Standard embed.FS

// ContextSchema and QuerySchema describe wayaudit's own formats for recorded
// contexts and diagnostic queries.
var (
	//go:embed schemas/context.schema.json
	ContextSchema []byte
	//go:embed schemas/diagnostic-query.schema.json
	QuerySchema []byte
)
