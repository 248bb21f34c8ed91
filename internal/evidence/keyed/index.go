package keyed

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Index holds the needles of a search. Once they are all added, any number of finders may share it.
type Index struct {
	key     *Key
	needles []Needle
	numbers map[Digest]int32

	texts           [len(spans)]sieve
	phones, vectors sieve
	// stride is how many components apart numbers are sampled.
	stride  int
	longest int

	// others holds the ids of other people that contain one that is searched
	// for, and overhangs by how many bytes they exceed it on each side.
	others    map[string]bool
	overhangs [][2]int
}

// NewIndex returns an empty index.
func NewIndex(key *Key) *Index {
	return &Index{key: key, numbers: map[Digest]int32{}, others: map[string]bool{}}
}

// Len returns the number of needles.
func (x *Index) Len() int { return len(x.needles) }

// Size returns that of a needle.
func (x *Index) Size(needle int32) int { return x.needles[needle].Size }

// Reach returns how many bytes a match may take, with those on one side that decide its fit.
func (x *Index) Reach() int {
	const phone, context = 64, 128
	return max(x.longest, phone) + context
}

// Add returns the number by which matches name a needle. Equal needles have one number.
func (x *Index) Add(n Needle) int32 {
	number, known := x.numbers[n.Digest]
	if known {
		return number
	}
	number = int32(len(x.needles))
	x.needles, x.numbers[n.Digest] = append(x.needles, n), number
	x.longest = max(x.longest, n.Size)
	switch n.Form {
	case Components:
		x.vectors.add(n)
	case Phone, National, Local:
		x.phones.add(n)
	default:
		x.texts[spanOf(n.Size)].add(n)
	}
	return number
}

// Match is a needle in some bytes.
type Match struct {
	Needle   int32
	At, Size int
	Fit      Fit
}

// Finder searches for the needles of an index. It serves one goroutine.
type Finder struct {
	*Hasher
	x *Index
}

// Finder returns a new one.
func (x *Index) Finder() *Finder { return &Finder{x.key.Hasher(), x} }

// Text visits the needles that some bytes hold as they are, but for the case of ASCII letters.
func (f *Finder) Text(in survey.Map, visit func(Match)) {
	for _, span := range in.Rest {
		for i := range f.x.texts {
			f.x.texts[i].find(f.key, in.Data[span.Start:span.End], spans[i], func(end int, s shape) { f.try(in.Data, span.Start+end, s, visit) })
		}
	}
	if len(f.x.phones.lists) > 0 {
		f.findPhones(in, visit)
	}
}

// Pieces is Text for the pieces of texts alone. It may be called while another finder is at work, even at [Finder.Except].
func (f *Finder) Pieces(data []byte, visit func(Match)) {
	for i := range f.x.texts {
		if s := &f.x.texts[i]; s.hasPieces {
			s.find(f.key, data, spans[i], func(end int, s shape) {
				if s.form == Piece {
					f.try(data, end, s, visit)
				}
			})
		}
	}
}

func (f *Finder) try(data []byte, end int, s shape, visit func(Match)) {
	at := end - s.size
	if at < 0 {
		return
	}
	if number, found := f.x.numbers[f.digest(s.form, data[at:end])]; found && (s.form != ID || !f.x.isOther(data, at, end)) {
		visit(Match{number, at, s.size, fit(s.form, data, at, end)})
	}
}

// Except says that an id is somebody else's, so that a needle within it is no match.
// It may not be called while another finder of the index is at work.
func (f *Finder) Except(id string) {
	const most = 1 << 20
	x := f.x
	f.Text(survey.Whole([]byte(id)), func(m Match) {
		overhang := [2]int{m.At, len(id) - m.At - m.Size}
		if x.needles[m.Needle].Form != ID || overhang == [2]int{} || len(x.others) == most {
			return
		}
		if x.others[id] = true; !slices.Contains(x.overhangs, overhang) {
			x.overhangs = append(x.overhangs, overhang)
		}
	})
}

func (x *Index) isOther(data []byte, at, end int) bool {
	return slices.ContainsFunc(x.overhangs, func(by [2]int) bool {
		return at >= by[0] && end+by[1] <= len(data) && x.others[string(data[at-by[0]:end+by[1]])]
	})
}
