package codec

import (
	"encoding/hex"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// hexText is how SQL dumps write bytes.
var hexText = Text{Name: "hexadecimal", Undo: undoHex, Binary: true}

var hexDigits = sync.OnceValue(func() *[256]bool { return new(class("0123456789abcdefABCDEF")) })

func undoHex(in survey.Map, r *Region, visit func()) {
	// Anything up to the size of a SHA-256 is far more likely to be a digest or an id.
	const shortest = 66
	data, digits, p := in.Data, hexDigits(), 0
	r.reset(6)
	for _, text := range in.Text {
		// Such a run has this many of its bytes in whole words, and so in the span.
		const step = shortest - 14
		for p = max(p, text.Start); p < text.End; p += step {
			if start, end := runAround(data, p, digits); end-start >= shortest {
				// An odd digit is taken for a byte that stands before the value.
				start += (end - start) % 2
				r.anchor(start)
				r.Text, _ = hex.AppendDecode(r.Text, data[start:end]) // they are all digits
				p = end
			}
		}
	}
	r.flush(visit)
}
