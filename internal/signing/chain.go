package signing

import (
	"encoding/binary"
	"slices"
)

// Link is one entry of a chain.
type Link struct {
	Prev, Self Digest
	Path       string
	Line       int
	// Subject names the entry, where it has a name.
	Subject string
	// Verified is set if the entry's signature is sound, and Altered if it does not match.
	Verified, Altered bool
}

// Chain follows links in the order of their files. It keeps eight bytes for
// each entry, and the two ends of each unbroken run. The zero value is ready.
type Chain struct {
	// Starts are the digests, beside the zero one, that a first entry may link
	// to. Heads are digests that must be present.
	Starts, Heads []Digest
	// PerFile lets each file begin a chain of its own.
	PerFile bool
	// MaxRuns, if set, is the number of unbroken runs past which the chain is given up.
	MaxRuns int

	// marks only tell one kind of break from another; whole digests decide whether there is one.
	marks []uint64
	runs  []run
	seen  []Digest // those of Heads that were met
	// abandoned is the entry at which MaxRuns was passed.
	abandoned *Link
}

// run is a stretch of one file in which each entry links to the one above it.
type run struct{ first, last Link }

func mark(d Digest) uint64 { return binary.LittleEndian.Uint64(d[:]) }

// Add takes the next entry.
func (c *Chain) Add(l Link) {
	c.marks = append(c.marks, mark(l.Self))
	if slices.Contains(c.Heads, l.Self) {
		c.seen = append(c.seen, l.Self)
	}
	if n := len(c.runs) - 1; n >= 0 && c.runs[n].last.Self == l.Prev && c.runs[n].last.Path == l.Path {
		c.runs[n].last = l
		return
	}
	if c.MaxRuns == 0 || len(c.runs) < c.MaxRuns {
		c.runs = append(c.runs, run{l, l})
	} else if c.abandoned == nil {
		c.abandoned = new(l)
	}
}

// Len counts the entries.
func (c *Chain) Len() int { return len(c.marks) }

// Last returns the entry added last. The chain must not be empty.
func (c *Chain) Last() Link { return c.runs[len(c.runs)-1].last }

// Damage is a kind of break. It suits the kind of a finding.
type Damage string

// The kinds of break. Without signatures a gap cannot be told from an edit.
const (
	Gap          Damage = "gap"
	Edit         Damage = "edit"
	GapOrEdit    Damage = "gap or edit"
	Fork         Damage = "fork"
	Reordered    Damage = "reordering"
	CutTail      Damage = "cut-off tail"
	UnknownStart Damage = "open start"
	Shattered    Damage = "too many breaks"
)

// Explain words the damage as a sentence about the entry at which it shows.
func (d Damage) Explain() string {
	switch d {
	case Gap:
		return "the entry that this one links to is missing"
	case Edit:
		return "this entry was changed after it was written: neither its signature nor the next entry's link matches it"
	case Fork:
		return "another entry links to the same predecessor, so the history has two versions"
	case Reordered:
		return "this entry does not stand after the one that it links to"
	case CutTail:
		return "no entry has the declared head's hash: the end was cut off or changed"
	case Shattered:
		return "the chain has so many breaks that it was not followed past this entry"
	case UnknownStart:
		return "the first entry links to one that was not supplied; supply the earlier entries, or declare that hash as start"
	default:
		return "this entry's link matches no entry: the one before it was removed or changed"
	}
}

// Break is damage at an entry.
type Break struct {
	Damage
	Link
}

// Breaks returns the damage in input order. It may be called on an empty chain.
func (c *Chain) Breaks() []Break {
	var breaks []Break
	present, ends, taken := c.present(), map[Digest]bool{}, map[Digest]bool{}
	started := false
	for _, r := range c.runs {
		ends[r.last.Self] = true
		started = started || c.isStart(r.first.Prev)
	}
	for i, r := range c.runs {
		at, prev := r.first, r.first.Prev
		opensFile := i == 0 || c.runs[i-1].last.Path != at.Path
		var damage Damage
		switch {
		case c.isStart(prev) && (!taken[prev] || c.PerFile && opensFile):
		case taken[prev] && (c.isStart(prev) || ends[prev]), present[mark(prev)] && !ends[prev]:
			damage = Fork
		case ends[prev] && (!opensFile || c.endsInFile(i)):
			damage = Reordered
		case ends[prev]:
		case !started && len(c.Starts) == 0:
			damage, started = UnknownStart, true
		case i > 0 && c.runs[i-1].last.Altered:
			damage, at = Edit, c.runs[i-1].last
		case i == 0 || c.runs[i-1].last.Verified:
			damage = Gap
		default:
			damage = GapOrEdit
		}
		if taken[prev] = true; damage != "" {
			breaks = append(breaks, Break{damage, at})
		}
	}
	if c.abandoned != nil {
		breaks = append(breaks, Break{Shattered, *c.abandoned})
	}
	for _, head := range c.Heads {
		if !slices.Contains(c.seen, head) {
			at := Link{Self: head}
			if c.Len() > 0 {
				at.Path, at.Line = c.Last().Path, c.Last().Line
			}
			breaks = append(breaks, Break{CutTail, at})
		}
	}
	return breaks
}

func (c *Chain) isStart(d Digest) bool { return d == Digest{} || slices.Contains(c.Starts, d) }

// endsInFile reports whether run i, which opens its file, links to an entry further down in that file.
func (c *Chain) endsInFile(i int) bool {
	first := c.runs[i].first
	for _, r := range c.runs[i:] {
		if r.last.Path != first.Path {
			break
		}
		if r.last.Self == first.Prev {
			return true
		}
	}
	return false
}

// present says, for the link of each run, whether any entry has that mark.
func (c *Chain) present() map[uint64]bool {
	present := map[uint64]bool{}
	for _, r := range c.runs {
		present[mark(r.first.Prev)] = false
	}
	for _, m := range c.marks {
		if _, wanted := present[m]; wanted {
			present[m] = true
		}
	}
	return present
}
