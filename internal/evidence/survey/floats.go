package survey

import "math/bits"

// afterFloats returns the end of the lines in which every fourth byte is the sign and the exponent
// of a float between 2^-15 and 2, as an embedding's components are.
func afterFloats(data []byte, at int) int {
	// exponents selects the byte, of each four, that the first line shows to be the exponent.
	var exponents uint32
	for ; at+line <= len(data); at += line {
		l := (*[line]byte)(data[at : at+line])
		a, b, c, d := le.Uint64(l[:]), le.Uint64(l[8:]), le.Uint64(l[16:]), le.Uint64(l[24:])
		misfits := halves(unusual(a) | unusual(b) | unusual(c) | unusual(d))
		if exponents == 0 {
			exponents = 0xff << (bits.TrailingZeros32((misfits-0x01010101)&0x80808080) &^ 7)
		}
		// If in half a line the bytes halfway between them can be exponents too, the floats may have 16 bits.
		between := bits.RotateLeft32(exponents, 16)
		narrow := halves(unlikely(a)|unlikely(b))&between == 0 || halves(unlikely(c)|unlikely(d))&between == 0
		// A text may have the same rhythm.
		if misfits&exponents != 0 || narrow || mayBeText(b) && mayBeText(c) {
			break
		}
	}
	return at
}

// unusual clears the bytes that start a float between 2^-15 and 2, and unlikely those between 2^-31 and 2^33.
func unusual(w uint64) uint64  { return (w ^ 0x38*each) & (0x78 * each) }
func unlikely(w uint64) uint64 { return (w&^high + 0x10*each ^ 0x40*each) & (0x60 * each) }

func halves(w uint64) uint32 { return uint32(w | w>>32) }
