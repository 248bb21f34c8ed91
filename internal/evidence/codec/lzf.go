package codec

import "github.com/wayaudit/wayaudit/internal/evidence/document"

// LZF is the strings that Redis and Valkey compress. They are found by their
// header, so that those in a module's data and in a damaged file are too.
var LZF = Block{Name: lzfName, Find: findLZF}

const lzfName = "LZF-compressed"

func findLZF(in Window, out *Output) {
	var buffer []byte
	end := 0
	for at := range occurrences(in.Data, in.Own, "\xc3") {
		c := document.Cursor{Rest: in.Data[at+1:]}
		packed, size := RDBLength(&c), RDBLength(&c)
		if at < end || c.Err != nil || packed == 0 || size <= packed || size > 100*packed || out.Left < 0 {
			continue
		}
		start, src := len(in.Data)-len(c.Rest), c.Rest[:min(packed, uint64(len(c.Rest)))]
		var whole, cut bool
		expand := func() {
			const convincing, longestToken = 256, 33
			var unread int
			buffer, unread = ExpandLZF(buffer[:0], src, int(min(size, MaxPart)))
			out.spend(len(buffer))
			whole, cut = uint64(len(buffer)) == size && unread == 0, uint64(len(src)) < packed && len(src) >= convincing && unread < longestToken
		}
		// A string may be longer than the window, or the file cut short.
		if expand(); cut {
			src = in.from(start, int(min(packed, MaxPart)))
			expand()
		}
		if cut || len(buffer) == MaxPart {
			out.Undecoded(Undecoded{Why: "has a compressed string that is cut short, or too long to decode"})
		}
		if whole || cut || len(buffer) == MaxPart {
			end = start + len(src)
			out.Part(Part{Start: int64(at), End: int64(end), Encoding: lzfName, Data: buffer})
		}
	}
}

// RDBLength reads a length in a snapshot of Redis: six or fourteen bits, or four or eight bytes.
func RDBLength(c *document.Cursor) uint64 {
	switch first := c.Byte(); {
	case first < 0x40:
		return uint64(first)
	case first < 0x80:
		return uint64(first&0x3f)<<8 | c.Big(1)
	case first <= 0x81:
		return c.Big(4 << (first & 1))
	}
	c.Fail()
	return 0
}

// ExpandLZF appends to the empty dst up to size bytes of what src decodes to, and counts the bytes of src that it did not get to.
func ExpandLZF(dst, src []byte, size int) (_ []byte, unread int) {
	for len(src) > 1 && len(dst) < size {
		length, width := int(src[0]>>5), 2
		if length == 0 {
			if width += int(src[0]); width > len(src) {
				break
			}
			dst, src = append(dst, src[1:width]...), src[width:]
			continue
		}
		if length == 7 {
			length, width = length+int(src[1]), 3
		}
		if width > len(src) {
			break
		}
		distance := int(src[0]&31)<<8 + int(src[width-1]) + 1
		if distance > len(dst) {
			break
		}
		for range length + 2 {
			dst = append(dst, dst[len(dst)-distance])
		}
		src = src[width:]
	}
	return dst[:min(len(dst), size)], len(src)
}
