package codec

import (
	"encoding/hex"
	"sync"
)

// hexText is how SQL dumps write bytes.
var hexText = Text{Name: "hexadecimal", Undo: undoHex, Binary: true}

var hexDigits = sync.OnceValue(func() *[256]bool { return new(class("0123456789abcdefABCDEF")) })

func undoHex(data []byte, r *Region, visit func()) {
	// Anything up to the size of a SHA-256 is far more likely to be a digest or an id.
	const shortest = 66
	digits := hexDigits()
	r.reset(6)
	for p := 0; p < len(data); p += shortest {
		if start, end := runAround(data, p, digits); end-start >= shortest {
			// An odd digit is taken for a byte that stands before the value.
			start += (end - start) % 2
			r.anchor(start)
			r.Text, _ = hex.AppendDecode(r.Text, data[start:end]) // they are all digits
			p = end
		}
	}
	r.flush(visit)
}
