package codec

import (
	"bytes"
	"encoding/base64"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

var base64Text = Text{Name: "base64", Undo: undoBase64, Binary: true}

// base64Digits has those of the standard alphabet and of the one for URLs.
var base64Digits = sync.OnceValue(func() *[256]bool {
	return new(class("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"))
})

func undoBase64(in survey.Map, r *Region, visit func()) {
	// Other bytes may stand right before the first digit, so it can be any of four.
	const phases, long = 4, 8 << 10
	data, runs := in.Data, base64Runs(in)
	r.reset(4)
	for phase := range phases {
		// One phase is decoded for all runs together, which joins the lines of a wrapped value.
		for _, run := range runs {
			if run.quoted && phase > 0 {
				continue
			}
			digits := data[run.start+phase : run.end]
			single := run.quoted && len(digits) >= long
			if single {
				r.flush(visit)
			}
			r.anchor(run.start + phase)
			if r.Text = appendBase64(r.Text, digits); single {
				r.Single = true
				r.flush(visit)
			}
		}
		r.flush(visit)
	}
}

func appendBase64(dst, digits []byte) []byte {
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	if bytes.IndexByte(digits, '-') >= 0 || bytes.IndexByte(digits, '_') >= 0 {
		digits = bytes.ReplaceAll(bytes.ReplaceAll(digits, []byte("-"), []byte("+")), []byte("_"), []byte("/"))
	}
	dst, _ = base64.RawStdEncoding.AppendDecode(dst, digits) // they are all digits
	return dst
}

type base64Run struct {
	start, end int
	// quoted is set for a whole string, padded, which can only start at its first digit.
	quoted bool
}

func base64Runs(in survey.Map) (runs []base64Run) {
	const shortest = 16
	data, digits := in.Data, base64Digits()
	for _, text := range in.Text {
		for p := nextDigits(data[:text.End], text.Start); p < text.End; p = nextDigits(data[:text.End], p+8) {
			start, end := runAround(data, p, digits)
			p = max(p, (end-1)&^7)
			// The last line of a wrapped value may be short.
			follows := len(runs) > 0 && start-runs[len(runs)-1].end <= 2
			if end-start < shortest && (!follows || end-start < 8) || !hasBothCases(data[start:end]) {
				continue
			}
			padded := len(data) - len(bytes.TrimLeft(data[end:], "="))
			quoted := start > 0 && data[start-1] == '"' && padded < len(data) && data[padded] == '"' && (padded-start)%4 == 0
			runs = append(runs, base64Run{start, end, quoted && !bytes.ContainsAny(data[start:min(end, start+32)], "-_")})
		}
	}
	return runs
}

// nextDigits returns the offset of the next word that a run may hold whole: all ASCII, none below '+', and one a letter.
// In its caller, the loop would lose its registers.
//
//go:noinline
func nextDigits(data []byte, p int) int {
	for ; p+8 <= len(data); p += 8 {
		if word := le.Uint64(data[p : p+8]); ((word-'+'*each)|word)&(0x80*each) == 0 && word&(0x40*each) != 0 {
			return p
		}
	}
	return len(data)
}

// hasBothCases tells base64 from words, numbers, ids and digests in hexadecimal.
func hasBothCases(digits []byte) bool {
	upper, lower := 0, 0
	for _, c := range digits {
		if c >= 'a' {
			lower++
		} else if c-'A' < 26 {
			upper++
		}
		if upper >= 2 && lower >= 2 {
			return true
		}
	}
	return false
}
