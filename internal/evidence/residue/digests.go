package residue

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// digests is the search for what is known only by keyed digests: a person's marks, and the items of a ticket.
type digests struct {
	index *keyed.Index
	// finder and folded serve the goroutine that prepares the scan.
	finder *keyed.Finder
	folded fold.Buffer
	// marks gives the mark that a needle spells.
	marks map[int32]int
	items []digested
	// pieces is indexed by needle. moreUsers lists, for a piece that several items have, those after the first.
	pieces    []pieceUse
	moreUsers map[int32][]int

	// waiting holds the survivors that are yet to be masked, and mu guards the pieces until then.
	waiting []Item
	masking errgroup.Group
	mu      sync.Mutex
}

// pieceUse says who has a piece.
type pieceUse struct {
	// user is the first index into the items, counted from one. It is zero for a mark.
	user int32
	// masked says that a survivor has it too.
	masked bool
}

// digested is the text or the vector of an item, as the pieces of each of its variants.
type digested struct {
	item     int
	kind     Kind
	variants [][]int32
}

// Seek adds a search by digests: for marks, each given by its spellings, and
// for those of the deleted items that have digests. It comes before any survivor.
func (s *Scanner) Seek(key *keyed.Key, marks [][]keyed.Needle, deleted []Item) {
	d := &digests{index: keyed.NewIndex(key), marks: map[int32]int{}, moreUsers: map[int32][]int{}}
	for i, spellings := range marks {
		for _, needle := range spellings {
			d.marks[d.index.Add(needle)] = i
		}
	}
	for i, item := range deleted {
		if item.Digests == nil {
			continue
		}
		text, vector := digested{i, Text, make([][]int32, 1)}, digested{item: i, kind: Vector}
		for _, piece := range item.Digests.Text {
			text.variants[0] = append(text.variants[0], d.index.Add(piece))
		}
		for _, pieces := range item.Digests.Vectors {
			vector.variants = append(vector.variants, d.index.AddVector(pieces))
		}
		for _, part := range []digested{text, vector} {
			if item.Has(part.kind) {
				d.items = append(d.items, part)
			}
		}
	}
	d.pieces = make([]pieceUse, d.index.Len())
	for i, part := range d.items {
		for _, piece := range slices.Concat(part.variants...) {
			d.use(piece, i)
		}
	}
	d.masking.SetLimit(runtime.GOMAXPROCS(0))
	d.finder, s.digests = d.index.Finder(), d
}

func (d *digests) use(piece int32, item int) {
	switch first, more := &d.pieces[piece].user, d.moreUsers[piece]; {
	case *first == 0:
		*first = int32(item + 1)
	case int(*first) != item+1 && (more == nil || more[len(more)-1] != item):
		d.moreUsers[piece] = append(more, item)
	}
}

// OtherOwner says that an id is somebody else's, though it may contain one that is searched for.
func (s *Scanner) OtherOwner(id string) {
	if s.digests != nil {
		s.digests.finder.Except(id)
	}
}

// piecesIn visits those of the ticket's texts that a text holds.
func piecesIn(finder *keyed.Finder, folded *fold.Buffer, text string, visit func(keyed.Match)) {
	data := []byte(text)
	finder.Pieces(data, visit)
	folded.Changes(survey.Whole(data), wide, func() { finder.Pieces(folded.Text, visit) })
}

// mask marks the pieces that a survivor has, in the background, and at the latest when the search is sealed.
func (d *digests) mask(survivor Item) {
	const batchSize = 256
	if d == nil || len(d.items) == 0 {
		return
	}
	if d.waiting = append(d.waiting, Item{Text: strings.Clone(survivor.Text), Vector: slices.Clone(survivor.Vector)}); len(d.waiting) == batchSize {
		d.maskWaiting()
	}
}

func (d *digests) maskWaiting() {
	batch := d.waiting
	d.waiting = nil
	d.masking.Go(func() error {
		var found []int32
		finder, folded := d.index.Finder(), new(fold.Buffer)
		for _, survivor := range batch {
			piecesIn(finder, folded, survivor.Text, func(m keyed.Match) { found = append(found, m.Needle) })
			finder.Values(len(survivor.Vector), func(i int) float32 { return survivor.Vector[i] }, func(piece int32, _ int) { found = append(found, piece) })
		}
		d.mu.Lock()
		defer d.mu.Unlock()
		for _, piece := range found {
			d.pieces[piece].masked = true
		}
		return nil
	})
}

// seal masks the survivors that still wait.
func (d *digests) seal() {
	if d != nil {
		d.maskWaiting()
		_ = d.masking.Wait() // no batch fails
	}
}

// Within returns the items, of those known by digests, whose every piece is in text.
func (s *Scanner) Within(text string) (items []int) {
	d := s.digests
	if d == nil || len(d.items) == 0 {
		return nil
	}
	seen := map[int32]bool{}
	piecesIn(d.finder, &d.folded, text, func(m keyed.Match) { seen[m.Needle] = true })
	for _, part := range d.using(slices.Collect(maps.Keys(seen))) {
		if !slices.ContainsFunc(part.variants[0], func(piece int32) bool { return !seen[piece] }) {
			items = append(items, part.item)
		}
	}
	return items
}

// using returns, in order, the texts and vectors that have any of the pieces.
func (d *digests) using(pieces []int32) (parts []digested) {
	var users []int
	for _, piece := range pieces {
		if first := d.pieces[piece].user; first > 0 {
			users = append(append(users, int(first-1)), d.moreUsers[piece]...)
		}
	}
	slices.Sort(users)
	for _, i := range slices.Compact(users) {
		parts = append(parts, d.items[i])
	}
	return parts
}

// withIndistinct adds to a search the items of which no piece would be evidence.
func (d *digests) withIndistinct(search *Search, kind Kind) {
	if d == nil {
		return
	}
	for _, part := range d.items {
		if part.kind == kind && !slices.ContainsFunc(part.variants[0], func(piece int32) bool { return !d.pieces[piece].masked }) {
			search.Indistinct = append(search.Indistinct, part.item)
		}
	}
	slices.Sort(search.Indistinct)
}

// needleKey names the trail of a piece, or of a mark in one fit.
type needleKey struct {
	needle int32
	fit    keyed.Fit
}

// hits weighs the pieces that one file holds.
func (d *digests) hits(trails map[needleKey]*trail, enough Thresholds) (hits []located) {
	var seen []int32
	for key := range trails {
		seen = append(seen, key.needle)
	}
	if len(seen) == 0 {
		return nil
	}
	for _, part := range d.using(seen) {
		var best located
		for _, pieces := range part.variants {
			if hit := d.weigh(part, pieces, trails, enough); hit.Share > best.Share {
				best = hit
			}
		}
		if !best.Trace || best.Share >= enough.Faint || part.kind == Vector {
			hits = append(hits, best)
		}
	}
	return hits
}

func (d *digests) weigh(part digested, pieces []int32, trails map[needleKey]*trail, enough Thresholds) located {
	hit := located{Hit: Hit{Item: part.item, Kind: part.kind, Offset: -1}}
	telling, found, run, longest, own := 0, 0, 0, 0, false
	for _, piece := range pieces {
		if d.pieces[piece].masked {
			continue
		}
		telling++
		trail := trails[needleKey{piece, keyed.Exact}]
		if trail == nil {
			run = 0
			continue
		}
		found, run, own = found+1, run+d.index.Size(piece), own || d.moreUsers[piece] == nil
		longest, hit.offsets, hit.Encodings = max(longest, run), append(hit.offsets, trail.offsets...), append(hit.Encodings, trail.encodings...)
	}
	if found == 0 {
		return hit
	}
	if len(hit.offsets) > 0 {
		hit.Offset = slices.Min(hit.offsets)
	}
	hit.Share, hit.Encodings = float64(found)/float64(telling), textEncodings(hit.Encodings, plain)
	much := longest >= enough.Bytes || part.kind == Vector && longest >= enough.Components
	// Wording that several deleted texts have does not show which of them it came from.
	hit.Trace = hit.Share < enough.Share && !much || !own && found < telling
	return hit
}
