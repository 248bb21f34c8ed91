package codec

import (
	"slices"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
)

var pglzDecoders = sync.Pool{New: func() any { return new(postgres.Decoder) }}

// Pglz is PostgreSQL's own compression, in a row or cut into TOAST chunks.
var Pglz = Block{
	Name: "pglz-compressed",
	Find: func(data []byte, yield func(int, []byte)) {
		d := pglzDecoders.Get().(*postgres.Decoder)
		defer pglzDecoders.Put(d)
		d.Values(data, yield)
	},
	Spell: func(text []byte) [][]byte {
		// PostgreSQL cuts only a long text into chunks, and keeps it as it is unless compression saves a quarter.
		const toasted = 2000
		if len(text) < toasted {
			return nil
		}
		streams := postgres.Compressions(text)
		return slices.DeleteFunc(streams[:], func(stream []byte) bool { return len(stream) >= len(text)*4/5 })
	},
}
