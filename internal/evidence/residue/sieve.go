package residue

import (
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// sieve finds the places at which a known window of one width may start.
//
// It does not hash a file at every byte. It cuts the file into grams of half a
// window, so that every window holds one whole. Around a known gram it rules out
// groups of windows by another piece that they hold, and only then hashes windows.
type sieve struct {
	width int
	// binary says that some window is no text, and so may lie anywhere.
	binary bool
	// cores has a piece that each group of narrow windows holds.
	grams, cores, windows filter
	// gramCount and windowCount are what the filters are to hold.
	gramCount, windowCount int
}

const eachByte = 0x0101010101010101

// anchor returns where the hashed part of a wide gram starts: at the first of its
// eight leading bytes whose low three bits are clear, as a space's are, or else at
// the last. Neighbouring grams mostly agree on that, so a filter holds far fewer.
func anchor(gram []byte) int {
	word := le.Uint64(gram)
	return bits.TrailingZeros64(^(word|word>>1|word>>2)&eachByte|1<<56) / 8
}

// reserve makes room for a form.
func (s *sieve) reserve(data []byte, windows int) {
	s.binary = s.binary || !survey.AllText(data)
	if s.width == narrow {
		s.gramCount += len(data) - narrow/2 + 1
		s.windowCount += windows
		return
	}
	for at := 0; at+wide/2 <= len(data); at++ {
		// A wide gram is new where it starts at its anchor, or has none.
		if anchor(data[at:])%7 == 0 {
			s.gramCount++
		}
	}
	s.windowCount += windows
}

// reset empties the sieve, and sizes it for some share of its windows.
func (s *sieve) reset(share float64) {
	windows := int(share * float64(s.windowCount))
	// A gram stays for any of the windows that hold it.
	s.grams.reset(min(s.gramCount, windows*s.width/2))
	if s.windows.reset(windows); s.width == narrow {
		s.cores.reset(min(s.windowCount, 2*windows))
	}
}

// appendSlots appends those of the window at start in data, which has the hash h. Those of the one at previous are known.
func (s *sieve) appendSlots(slots []slot, data []byte, start, previous int, h uint64) []slot {
	slots = append(slots, s.windows.slot(h))
	for at := max(previous+s.width/2+1, start); at <= start+s.width/2; at++ {
		slots = append(slots, s.grams.slot(s.hashGram(data[at:])))
	}
	for at := max(previous+group, start); at < start+group && s.width == narrow; at++ {
		slots = append(slots, s.cores.slot(hashCore((*[coreSize]byte)(data[at:]))))
	}
	return slots
}

// hashGram hashes the one with which b starts.
func (s *sieve) hashGram(b []byte) uint64 {
	if s.width == narrow {
		return hash16(b)
	}
	return hashAnchored((*[wide / 2]byte)(b))
}

func hashAnchored(gram *[wide / 2]byte) uint64 {
	part := gram[anchor(gram[:])&7:]
	return mix(hash16(part), le.Uint64(part[16:])|anyCase)
}

// hashGrams hashes the first of the grams into which data is cut.
func (s *sieve) hashGrams(data []byte, room *[64]uint64) []uint64 {
	n := 0
	if s.width == narrow {
		for ; n < len(room) && len(data) >= narrow/2; n, data = n+1, data[narrow/2:] {
			room[n] = hash16(data)
		}
	} else {
		for ; n < len(room) && len(data) >= wide/2; n, data = n+1, data[wide/2:] {
			room[n] = hashAnchored((*[wide / 2]byte)(data))
		}
	}
	return room[:n]
}

// So many narrow or wide windows in a row are ruled out together.
const group, wideGroup = 4, wide / 4

// coreSize is that of a piece which all the narrow windows of a group hold.
const coreSize = narrow - group

func hashCore(b *[coreSize]byte) uint64 { return hash16(b[:]) + hash16(b[coreSize-16:])*3 }
