package stores

import (
	"iter"

	"github.com/zeebo/xxh3"
)

// IDs is a set of ids. A store may have millions, so it holds no pointers
// for the collector to follow, and is indexed only if it is asked. The zero value is empty.
type IDs struct {
	// text has the ids end to end, and ends where each of them ends.
	text []byte
	ends []int
	// hashes has those of the first so many that are indexed.
	hashes  map[xxh3.Uint128]struct{}
	indexed int
}

func (s *IDs) add(id string) {
	s.text = append(s.text, id...)
	s.ends = append(s.ends, len(s.text))
}

func (s *IDs) at(i int) []byte {
	if i == 0 {
		return s.text[:s.ends[0]]
	}
	return s.text[s.ends[i-1]:s.ends[i]]
}

// Empty reports whether there is none.
func (s *IDs) Empty() bool { return len(s.ends) == 0 }

// Has reports whether an id is among them.
func (s *IDs) Has(id string) bool {
	if s.hashes == nil {
		s.hashes = make(map[xxh3.Uint128]struct{}, len(s.ends))
	}
	for ; s.indexed < len(s.ends); s.indexed++ {
		s.hashes[xxh3.Hash128(s.at(s.indexed))] = struct{}{}
	}
	_, has := s.hashes[xxh3.HashString128(id)]
	return has
}

// All yields each id as often as it was added.
func (s *IDs) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range s.ends {
			if !yield(string(s.at(i))) {
				return
			}
		}
	}
}
