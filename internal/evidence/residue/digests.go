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
	// users lists, for each piece, the items that have it. A survivor has the masked ones too.
	users  map[int32][]int
	masked map[int32]bool

	// waiting holds the survivors that are yet to be masked, and mu guards masked until then.
	waiting []Item
	masking errgroup.Group
	mu      sync.Mutex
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
	d := &digests{index: keyed.NewIndex(key), marks: map[int32]int{}, users: map[int32][]int{}, masked: map[int32]bool{}}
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
				d.add(part)
			}
		}
	}
	d.masking.SetLimit(runtime.GOMAXPROCS(0))
	d.finder, s.digests = d.index.Finder(), d
}

func (d *digests) add(part digested) {
	for _, piece := range slices.Concat(part.variants...) {
		if users := d.users[piece]; len(users) == 0 || users[len(users)-1] != len(d.items) {
			d.users[piece] = append(users, len(d.items))
		}
	}
	d.items = append(d.items, part)
}

// reach returns how far from a change that folding makes a window or a needle may go, with what decides its fit.
func (d *digests) reach() int {
	const context = 128
	if d == nil {
		return wide
	}
	return max(d.index.Longest(), wide) + context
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
			d.masked[piece] = true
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
		users = append(users, d.users[piece]...)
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
		if part.kind == kind && !slices.ContainsFunc(part.variants[0], func(piece int32) bool { return !d.masked[piece] }) {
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
		if d.masked[piece] {
			continue
		}
		telling++
		trail := trails[needleKey{piece, keyed.Exact}]
		if trail == nil {
			run = 0
			continue
		}
		found, run, own = found+1, run+d.index.Size(piece), own || len(d.users[piece]) == 1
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
