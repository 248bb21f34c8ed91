package codec

import (
	"slices"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
)

const pglzName, lz4Name = "pglz-compressed", "LZ4-compressed"

// Toast is the values that PostgreSQL compresses with pglz or LZ4, in a row or cut into chunks.
var Toast = Block{
	Name: pglzName,
	Find: findToast,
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

var carvers = sync.Pool{New: func() any { return new(postgres.Carver) }}

func findToast(in Window, out *Output) {
	carver := carvers.Get().(*postgres.Carver)
	defer carvers.Put(carver)
	var buffer []byte
	carver.Values(in.Data, in.Own, in.First, func(v postgres.Compressed) {
		if v.Method == postgres.Unknown {
			// What is left of pglz is known by its spelling. No other compressor chooses the matches that LZ4's own does.
			if looksLikeLZ4(v.Stream) {
				out.Undecoded(Undecoded{Why: "has chunks of an LZ4-compressed value whose start is overwritten or lies far from them"})
			}
			return
		}
		var name string
		if buffer, name = out.expandValue(buffer, v); len(buffer) == v.Size || v.Chunked && len(buffer) > 0 {
			out.Part(Part{Start: int64(v.Offset), End: int64(v.Offset), Encoding: name, Data: buffer})
		}
	})
}

// expandValue decodes v, or as much as is left of it, into the room of buffer.
func (o *Output) expandValue(buffer []byte, v postgres.Compressed) (_ []byte, encoding string) {
	const bestRatio = 255
	size := min(v.Size, bestRatio*len(v.Stream), MaxPart)
	switch {
	case o.Left < 0:
		return buffer[:0], ""
	case v.Method == postgres.Pglz:
		buffer = postgres.Decompress(buffer[:0], v.Stream, size)
		o.spend(len(buffer))
		return buffer, pglzName
	case v.Method == postgres.Zstd:
		buffer, _ = o.frame(&zstdStream, buffer, v.Stream)
		return buffer, "zstd-compressed"
	}
	buffer, ok := o.room(buffer, size)
	if ok {
		buffer, _ = lz4Block(buffer, v.Stream)
	}
	return buffer, lz4Name
}

// looksLikeLZ4 reports whether a piece from the middle of a stream reads as LZ4's sequences.
// Their matches are near, where those read from other bytes lie anywhere in 64 KiB, or at no distance.
func looksLikeLZ4(piece []byte) bool {
	const starts, fewest, near = 16, 40, 0x2000
	for start := range min(starts, len(piece)) {
		c := document.Cursor{Rest: piece[start:]}
		length := func(n byte) uint64 {
			total := uint64(n)
			for more := n == 15; more; more = n == 255 {
				n = c.Byte()
				total += uint64(n)
			}
			return total
		}
		sequences, nearby := 0, 0
		for ; c.Err == nil; sequences++ {
			token := c.Byte()
			c.Take(length(token >> 4))
			if distance := c.Little(2); distance > 0 && distance < near {
				nearby++
			}
			length(token & 15)
		}
		if sequences >= fewest && nearby >= sequences*4/5 {
			return true
		}
	}
	return false
}
