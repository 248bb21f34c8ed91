package codec

import (
	"bytes"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// Lance is the pages of a LanceDB file. Plain ones need no decoding, and the others are only named.
var Lance = Block{Name: "Lance page", Find: findLance}

func findLance(in Window, out *Output) {
	for _, known := range [...]struct {
		mark string
		Undecoded
	}{
		{"TSSF", lanceFSST},
		{"__pq_code", Quantised}, {"__sq_code", Quantised}, {"_rabit_codes", Quantised},
		// Files of version 2.0 name their compression.
		{"\x0a\x04zstd", lanceCompressed}, {"\x0a\x03lz4", lanceCompressed},
	} {
		for at := range occurrences(in.Data, in.Own, known.mark) {
			// Four bytes can be chance, but FSST's follow two small numbers and a flag.
			if known.mark != "TSSF" || at >= 4 && in.Data[at-1] <= 1 {
				out.Undecoded(known.Undecoded)
			}
		}
	}
	const typeName = "/lance.encodings21.PageLayout"
	for at := range occurrences(in.Data, in.Own, typeName) {
		c := document.Cursor{Rest: in.Data[at+len(typeName):]}
		c.Byte() // the tag of the layout that follows its type's name
		layout := c.Take(c.Varint())
		// The fields are those of Lance's encodings_v2_1.proto: a mini-block layout's values and dictionary, and a full-zip layout's values.
		miniBlock, fullZip := protoField(layout, 1), protoField(layout, 3)
		for _, encoding := range [][]byte{protoField(miniBlock, 3), protoField(miniBlock, 4), protoField(fullZip, 7)} {
			nameLanceEncoding(encoding, out)
		}
	}
}

var (
	lanceFSST       = Undecoded{Why: "has texts that are compressed with FSST", TextOnly: true}
	lanceCompressed = Undecoded{Why: "has compressed pages"}
	// Quantised is for an index that keeps vectors only as codes.
	Quantised = Undecoded{Why: "is an index of quantised or transformed vectors", VectorsOnly: true}
)

func nameLanceEncoding(encoding []byte, out *Output) {
	const flat, variable, fsst, runs, general, list = 1, 2, 6, 8, 10, 11
	for len(encoding) > 0 {
		kind := uint64(encoding[0] >> 3)
		switch body := protoField(encoding, kind); {
		case kind == list:
			encoding = protoField(body, 2)
			continue
		case kind == fsst:
			out.Undecoded(lanceFSST)
		case kind == flat || kind == variable:
			if protoField(body, 2) != nil {
				out.Undecoded(lanceCompressed)
			}
		case kind < fsst || kind == runs: // constants, and packed or repeated integers
		case kind == general && bytes.HasPrefix(protoField(body, 3), []byte{variable<<3 | 2}):
			out.Undecoded(Undecoded{Why: "has compressed texts", TextOnly: true})
		default:
			out.Undecoded(lanceCompressed)
		}
		return
	}
}

// protoField returns the field of a Protocol Buffers message that is bytes or a message, or nil.
func protoField(message []byte, number uint64) []byte {
	for c := (document.Cursor{Rest: message}); len(c.Rest) > 0; {
		tag, n := c.Varint(), c.Varint()
		if tag&7 != 2 { // Lance's other fields are all integers
			continue
		}
		if body := c.Take(n); tag>>3 == number {
			return body
		}
	}
	return nil
}
