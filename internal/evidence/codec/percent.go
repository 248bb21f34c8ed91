package codec

import (
	"bytes"
	"encoding/hex"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// percentText is how a URL or a form writes a text, and so how an access log does.
var percentText = Text{Name: "percent-encoded", Undo: undoPercent}

var urlBytes = sync.OnceValue(func() *[256]bool {
	return new(class("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789%+-_.~!*'(),:;@/?=&$"))
})

func undoPercent(in survey.Map, r *Region, visit func()) {
	const shortest = 8
	data := in.Data
	r.reset(3)
	decodeRuns := func(mark string, isSign func(at int) bool, isEncoded func(run []byte) bool) {
		done := 0
		for at := range occurrencesIn(data, in.Rest, mark) {
			if at < done || !isSign(at) {
				continue
			}
			start, end := runAround(data, at, urlBytes())
			if done = end; end-start >= shortest && isEncoded(data[start:end]) {
				r.decodeURL(data, start, end)
			}
		}
		r.flush(visit)
	}
	decodeRuns("%", func(at int) bool { _, is := percentEscape(data[at:]); return is }, func([]byte) bool { return true })
	// A query may have no escape but the plus signs in a value.
	decodeRuns("+", func(at int) bool { return at > 0 && urlBytes()[data[at-1]] }, func(run []byte) bool {
		_, value, _ := bytes.Cut(run, []byte("="))
		return bytes.IndexByte(value, '+') > 0 && bytes.IndexByte(run, '%') < 0
	})
}

// decodeURL adds a run of a URL's bytes, and a zero that parts it from the next.
func (r *Region) decodeURL(data []byte, at, end int) {
	for r.anchor(at); at < end; at++ {
		c, isEscape := percentEscape(data[at:end])
		if !isEscape {
			if c = data[at]; c == '+' {
				c = ' '
			}
		}
		if r.Text = append(r.Text, c); isEscape {
			at += 2
			r.anchor(at + 1)
		}
	}
	r.Text = append(r.Text, 0)
}

func percentEscape(b []byte) (c byte, ok bool) {
	digits := hexDigits()
	if len(b) < 3 || b[0] != '%' || !digits[b[1]] || !digits[b[2]] {
		return 0, false
	}
	var decoded [1]byte
	_, _ = hex.Decode(decoded[:], b[1:3]) // they are digits
	return decoded[0], true
}
