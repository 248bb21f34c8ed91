package residue

import (
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// sifting is one search of some data by a sieve. Its filters and its table are often larger than the
// cache, so each stage gathers hashes and then looks them all up, which lets the misses overlap.
type sifting struct {
	*sieve
	data  []byte
	table windowTable
	visit func(window int32, at, width int)

	groupsToTry, windowsToTry lookups
}

// lookups is some hashes, each with the offset of the first window that it stands for.
type lookups struct {
	hashes  [64]uint64
	offsets [64]int32
	n       int
}

func (l *lookups) add(h uint64, at int) {
	l.hashes[l.n&63], l.offsets[l.n&63] = h, int32(at)
	l.n++
}

func (l *lookups) hasRoom(n int) bool { return l.n+n <= len(l.hashes) }

// pass empties the lookups, and returns a bit for each that a filter may have.
func (l *lookups) pass(f filter) uint64 {
	n := l.n
	l.n = 0
	return f.which(l.hashes[:n])
}

// find visits, in order, the number and the offset of each window that the table has.
func (s *sieve) find(in survey.Map, table windowTable, visit func(window int32, at, width int)) {
	if s.windowCount == 0 {
		return
	}
	spans, gram := in.Text, s.width/2
	if s.binary {
		spans = in.Rest
	}
	var room [64]uint64
	var search sifting
	search.sieve, search.data, search.table, search.visit = s, in.Data, table, visit
	for _, span := range spans {
		for p := (span.Start + gram - 1) &^ (gram - 1); p+gram <= span.End; p += gram * len(room) {
			for known := s.grams.which(s.hashGrams(in.Data[p:span.End], &room)); known != 0; known &= known - 1 {
				search.around(p + gram*bits.TrailingZeros64(known))
			}
		}
	}
	search.tryGroups()
	search.tryWindows()
}

// around gathers the groups of the windows that start less than a gram before the one at p, and so hold it.
func (s *sifting) around(p int) {
	const groups = narrow / 2 / group
	if !s.groupsToTry.hasRoom(groups) {
		s.tryGroups()
	}
	data, first := s.data, p-s.width/2+1
	if s.width == narrow {
		// Where texts are made of few words, every gram is known, and only a longer piece rules anything out.
		for at := first + group - 1; at <= p && at+coreSize <= len(data); at += group {
			if at >= 0 {
				s.groupsToTry.add(hashCore((*[coreSize]byte)(data[at:])), at-group+1)
			}
		}
		return
	}
	// A wide window also holds the gram half a gram before, or after.
	for i, at := range [...]int{p - wideGroup, p + wideGroup} {
		if at >= 0 && at+wide/2 <= len(data) {
			s.groupsToTry.add(s.hashGram(data[at:]), first+i*wideGroup)
		}
	}
}

func (s *sifting) tryGroups() {
	pieces, size := s.cores, group
	if s.width == wide {
		pieces, size = s.grams, wideGroup
	}
	for known := s.groupsToTry.pass(pieces); known != 0; known &= known - 1 {
		if !s.windowsToTry.hasRoom(size) {
			s.tryWindows()
		}
		first := int(s.groupsToTry.offsets[bits.TrailingZeros64(known)])
		for at := max(first, 0); at < first+size && at+s.width <= len(s.data); at++ {
			s.windowsToTry.add(hashWindow(s.data[at:at+s.width]), at)
		}
	}
}

func (s *sifting) tryWindows() {
	l := &s.windowsToTry
	for known := l.pass(s.windows); known != 0; known &= known - 1 {
		i := bits.TrailingZeros64(known)
		l.add(l.hashes[i], int(l.offsets[i]))
	}
	s.table.fetch(l.hashes[:l.n])
	for i, h := range l.hashes[:l.n] {
		if window, known := s.table.find(h); known {
			s.visit(window, int(l.offsets[i]), s.width)
		}
	}
	l.n = 0
}
