package residue

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
)

// Thresholds says how much of an item makes a hit.
type Thresholds struct {
	// A hit is more than a trace if it has this Share of the item, so many Bytes in a row, or so many Components.
	Share             float64
	Bytes, Components int
	// Faint is the share under which scattered pieces of a text are not even a trace.
	Faint float64
}

// tally gathers what one file holds.
type tally struct {
	windows windowSet
	// common holds the first offset of each window that several texts have.
	common map[int32]int64
	// texts is keyed by a window's owner, and vectors by item.
	texts   map[int32]*trail
	vectors map[int]*trail
	needles map[needleKey]*trail
}

// trail is where and how one text or vector was seen.
type trail struct {
	// offsets has a few places, far enough apart to be in different rows.
	offsets    []int64
	encodings  []string
	components []bool
}

func trailOf[K comparable](trails map[K]*trail, key K) *trail {
	if trails[key] == nil {
		trails[key] = new(trail)
	}
	return trails[key]
}

// trailLength is how many offsets a trail holds.
const trailLength = 256

func (t *trail) add(offset int64, encoding string) {
	const apart = 128
	n := len(t.offsets)
	if offset >= 0 && n < trailLength && (n == 0 || max(offset-t.offsets[n-1], t.offsets[n-1]-offset) >= apart) {
		t.offsets = append(t.offsets, offset)
	}
	if !slices.Contains(t.encodings, encoding) {
		t.encodings = append(t.encodings, encoding)
	}
}

func (t *tally) add(x index, seen *sightings) {
	if t.windows == nil && len(seen.windows)+len(seen.pieces)+len(seen.needles) > 0 {
		*t = tally{newWindowSet(x.texts.windows), map[int32]int64{}, map[int32]*trail{}, map[int]*trail{}, map[needleKey]*trail{}}
	}
	for _, s := range seen.needles {
		trailOf(t.needles, needleKey{s.needle, s.fit}).add(s.offset, s.encoding)
	}
	windows := seen.windows
	for _, r := range seen.runs {
		trail := trailOf(t.texts, r.owner)
		for i, window := range windows[:r.count] {
			if t.windows.add(window) && r.owner == common {
				t.common[window] = r.offset + int64(i)
			}
			trail.add(r.offset+int64(i), r.encoding)
		}
		windows = windows[r.count:]
	}
	for _, s := range seen.pieces {
		trail := trailOf(t.vectors, s.item)
		if s.normalised {
			s.encoding += ", normalised"
		}
		if trail.add(s.offset, s.encoding); trail.components == nil {
			trail.components = make([]bool, len(x.vectors.vectors[s.item].values))
		}
		for i := s.from; i < s.to; i++ {
			trail.components[i] = true
		}
	}
}

// located is a hit together with the places at which it was seen.
type located struct {
	Hit
	offsets []int64
}

func (t *tally) appendTextHits(hits []located, x *textIndex, enough Thresholds) []located {
	var sighted []int32
	for i := range t.texts {
		if i != common {
			sighted = append(sighted, i)
		}
	}
	if t.texts[common] != nil {
		for _, i := range x.unowning {
			if t.texts[i] == nil {
				sighted = append(sighted, i)
			}
		}
	}
	// add adds the hits of some texts, if what was seen of each is its own or, if so asked, if that is in doubt.
	add := func(texts []int32, own bool) {
		for n, r := range x.weighAll(texts, t) {
			if r.own == own && (r.share >= enough.Faint || r.run >= enough.Bytes) && (own || r.share >= enough.Share) {
				hit := t.textHit(texts[n], r, enough)
				for _, hit.Item = range x.texts[texts[n]].items {
					hits = append(hits, hit)
				}
			}
		}
	}
	before := len(hits)
	// Wording that several deleted texts have is worth a word only if none of them accounts for it.
	if add(sighted, true); len(hits) == before && t.texts[common] != nil {
		all := make([]int32, len(x.texts))
		for i := range all {
			all[i] = int32(i)
		}
		add(all, false)
	}
	return hits
}

func (t *tally) textHit(text int32, r recovery, enough Thresholds) located {
	hit := located{Hit{Kind: Text, Offset: r.first, Share: r.share}, []int64{r.first}}
	hit.Trace = !r.own || r.share < enough.Share && r.run < enough.Bytes
	trail := cmp.Or(t.texts[text], t.texts[common])
	if t.texts[text] != nil {
		if hit.offsets = trail.offsets; len(trail.offsets) > 0 {
			hit.Offset = slices.Min(trail.offsets)
		}
	}
	hit.Encodings = textEncodings(trail.encodings, r.encoding)
	return hit
}

// textEncodings names what was undone to see a text; where nothing was, that is the form it matched.
func textEncodings(undone []string, form string) []string {
	names := slices.Clone(undone)
	for _, block := range codec.Blocks {
		if slices.Contains(names, block.Name) {
			form = block.Name // what was decoded was also seen as it lies
		}
	}
	for i, name := range names {
		names[i] = cmp.Or(name, form)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t *tally) appendVectorHits(hits []located, x *vectorIndex, enough Thresholds) []located {
	for _, item := range slices.Sorted(maps.Keys(t.vectors)) {
		trail, v := t.vectors[item], x.vectors[item]
		found := v.telling(func(i int) bool { return trail.components[i] })
		if found < MinVector {
			continue
		}
		share := float64(found) / float64(v.telling(every))
		hits = append(hits, located{Hit{
			Item: item, Kind: Vector, Offset: slices.Min(trail.offsets), Share: share,
			Trace: share < enough.Share && found < enough.Components, Encodings: trail.encodings,
		}, trail.offsets})
	}
	return hits
}
