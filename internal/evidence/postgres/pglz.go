package postgres

// pglz is a control byte before every eight tokens. A clear bit is a literal; a
// set bit is a match of two or three bytes: a 12-bit distance and a length.
const (
	minMatch    = 3
	longMatch   = 18
	maxMatch    = 273
	maxDistance = 0x0fff
	// Phases is the number of ways in which control bytes can fall among tokens.
	Phases = 8
)

// Decompress appends what src decodes to, up to size bytes. It stops at a match
// that points before the start, so a value that is cut short gives its prefix.
func Decompress(dst, src []byte, size int) []byte {
	start := len(dst)
	for len(src) > 0 {
		control := src[0]
		src = src[1:]
		for bit := 0; bit < 8 && len(src) > 0; bit++ {
			if len(dst)-start >= size {
				return dst
			}
			if control>>bit&1 == 0 {
				dst, src = append(dst, src[0]), src[1:]
				continue
			}
			length, width := int(src[0]&0x0f)+minMatch, 2
			if length == longMatch {
				width = 3
			}
			if len(src) < width {
				return dst
			}
			distance := int(src[0]&0xf0)<<4 | int(src[1])
			if width == 3 {
				length += int(src[2])
			}
			if distance == 0 || distance > len(dst)-start {
				return dst
			}
			for range min(length, size-(len(dst)-start)) {
				dst = append(dst, dst[len(dst)-distance])
			}
			src = src[width:]
		}
	}
	return dst
}

// token is a literal if its distance is zero, and otherwise a match.
type token struct {
	distance, length uint16
	literal          byte
}

// Compressions returns text as PostgreSQL's default strategy compresses it, in
// each phase: a value that wraps the text, as jsonb does, shifts the control
// bytes. A piece whose start is overwritten cannot be decoded, but it can be
// recognised in one of these.
func Compressions(text []byte) (streams [Phases][]byte) {
	tokens := tokenise(text)
	for phase := range streams {
		out, control := []byte{0}, 0
		for i, t := range tokens {
			bit := (i + phase) % 8
			if bit == 0 && i > 0 {
				control, out = len(out), append(out, 0)
			}
			if t.distance == 0 {
				out = append(out, t.literal)
				continue
			}
			out[control] |= 1 << bit
			out = append(out, byte(t.distance>>4)&0xf0|byte(min(t.length, longMatch)-minMatch), byte(t.distance))
			if t.length >= longMatch {
				out = append(out, byte(t.length-longMatch))
			}
		}
		streams[phase] = out
	}
	return streams
}

// tokenise must choose the very matches that PostgreSQL does: the nearest
// longest among earlier places with the same hash, settling for less as it goes.
func tokenise(text []byte) (tokens []token) {
	const goodMatch, goodDropPercent = 128, 10
	buckets := 8192
	for buckets > 512 && len(text) < buckets/8 {
		buckets /= 2
	}
	hash := func(i int) int {
		at := func(k int) int { return int(int8(text[i+k])) }
		if len(text)-i < 4 {
			return at(0) & (buckets - 1)
		}
		return (at(0)<<6 ^ at(1)<<4 ^ at(2)<<2 ^ at(3)) & (buckets - 1)
	}
	// Both hold a position plus one, so that zero ends a chain.
	latest, earlier := make([]int32, buckets), make([]int32, len(text))
	for i := 0; i < len(text); {
		best, good := token{length: 1, literal: text[i]}, goodMatch
		for link := int(latest[hash(i)]); link > 0 && i-link+1 < maxDistance; link = int(earlier[link-1]) {
			length := 0
			for i+length < len(text) && length < maxMatch && text[link-1+length] == text[i+length] {
				length++
			}
			if length >= minMatch && length > int(best.length) {
				best.distance, best.length = uint16(i-link+1), uint16(length)
			}
			if int(best.length) >= good {
				break
			}
			good -= good * goodDropPercent / 100
		}
		tokens = append(tokens, best)
		for end := i + int(best.length); i < end; i++ {
			h := hash(i)
			earlier[i], latest[h] = latest[h], int32(i+1)
		}
	}
	return tokens
}
