package prose

import "math/bits"

// Sketch is a MinHash of a text's set of words: 32 minima of one byte each, in
// bands of four. Texts that share most of their words very likely share a band.
type Sketch [8]uint32

// Sketch summarises the text. Sketches compare only under one salt, and then
// the same whatever the salt is.
func (t *Text) Sketch(salt uint32) (s Sketch) {
	words, multiplier := t.words, uint64(golden)
	for band := range s {
		// Each half of a product orders the words in its own way.
		m1, m2 := multiplier, multiplier*0xD1342543DE82EF95
		multiplier = m2 * 0xD1342543DE82EF95
		a, b, c, d := ^uint32(0), ^uint64(0), ^uint32(0), ^uint64(0)
		for i := range words {
			x, y := words[i].hash*m1, words[i].hash*m2
			a, b, c, d = min(a, uint32(x)), min(b, x), min(c, uint32(y)), min(d, y)
		}
		s[band] = salt ^ (a>>4&0xFF | uint32(b>>36)&0xFF<<8 | c>>4&0xFF<<16 | uint32(d>>36)&0xFF<<24)
	}
	return s
}

// Similarity estimates the share of words that two texts have in common (Jaccard's index).
func (s *Sketch) Similarity(other *Sketch) float64 {
	const minima = 4 * len(s)
	differing := 0
	for band := range s {
		const low = 0x7F7F7F7F
		x := s[band] ^ other[band]
		differing += bits.OnesCount32((x&low + low | x) &^ low) // the bytes that are not zero
	}
	return float64(minima-differing) / float64(minima)
}
