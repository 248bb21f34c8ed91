package codec

import "github.com/wayaudit/wayaudit/internal/evidence/postgres"

// PageImages is the whole pages that PostgreSQL compresses into its log under wal_compression.
var PageImages = Block{Name: "compressed page image", Find: func(in Window, out *Output) {
	carver := carvers.Get().(*postgres.Carver)
	defer carvers.Put(carver)
	var page []byte
	carver.Images(in.Data, in.Own, func(v postgres.Compressed) {
		var name string
		page, name = out.expandValue(page, v)
		// The page's own values may be compressed too.
		within := Output{Left: out.Left, Undecoded: func(Undecoded) {}, Part: func(p Part) {
			p.Start, p.End = int64(v.Offset), int64(v.Offset+len(v.Stream))
			out.Part(p)
		}}
		within.Part(Part{Encoding: name, Data: page})
		findToast(Window{Data: page, Own: len(page)}, &within)
		out.Left = within.Left
	})
}}
