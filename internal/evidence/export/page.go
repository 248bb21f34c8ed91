package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Cut is a sign that a file holds only part of a listing.
type Cut struct {
	Path, Why string
	// Stated is set when the file itself says so, and not merely its size.
	Stated bool

	// held counts the records of the file, and total those of the listing, if the file says.
	held, total int
}

// page is what one wrapper says about the listing that it is part of.
type page struct {
	// end counts the batch's records up to the end of the page.
	end int
	// paged is set if the wrapper has a total or a key for the next page, and more if that key names one.
	paged, more bool
	total       int
	// answers names the call that the wrapper is the result of, if that is no listing.
	answers string
}

func pageOf(wrapper jsontree.Value, end int) page {
	p := page{end: end}
	for _, v := range [...]jsontree.Value{wrapper, wrapper.Get("result"), wrapper.Get("pagination")} {
		for _, key := range [...]string{"next", "next_page_offset", "next_cursor", "nextCursor", "next_page_token", "has_more"} {
			if next := v.Get(key); next.Exists() {
				p.paged = true
				p.more = p.more || next.IsSet() && !next.IsFalse() && next.Raw() != `""`
			}
		}
		// Without a next page, count may be that of the page.
		if total, ok := first(v, "total", "total_count", "totalCount").Float(); ok {
			p.total, p.paged = int(total), true
		} else if count, ok := v.Get("count").Float(); ok && p.paged {
			p.total = int(count)
		}
	}
	switch {
	case wrapper.Has("episode", "episodic_edges"):
		p.answers = "one add_episode"
	case wrapper.Has("edge_reranker_scores"):
		p.answers = "one search"
	}
	return p
}

// listing follows the pages of one file.
type listing struct {
	last page
	// seen counts the records in the pages so far.
	seen int
	// full is the size of a page that stopped at a default size with no word on what follows.
	full int
	// total is the largest that a page states, since one file may hold several listings.
	total int
}

// add takes the pages that ended in a batch, before which the file had so many records.
func (l *listing) add(pages []page, before int, format *Format) {
	for _, p := range pages {
		if size := before + p.end - l.seen; !p.paged && slices.Contains(format.pageSizes, size) {
			l.full = size
		}
		l.last, l.seen, l.total = p, before+p.end, max(l.total, p.total)
	}
}

// addCut judges a file that has been read to its end.
func (e *Export) addCut(in *input) {
	l := &in.listing
	if l.seen < in.count {
		l.add([]page{{}}, in.count, e.Format) // items with no wrapper are one page
	}
	cut := Cut{Path: in.path, Stated: true, held: in.count, total: l.total}
	switch {
	case l.last.more:
		cut.Why = "the listing names a next page"
	case l.total > in.count:
		cut.Why = fmt.Sprintf("the listing counts %d items and holds %d", l.total, in.count)
	case l.last.answers != "":
		cut.Why = "the file is the result of " + l.last.answers
	case l.full > 0:
		cut.Why, cut.Stated = fmt.Sprintf("the listing has exactly %d items, where %s stops by default", l.full, e.Format.Name), false
	default:
		return
	}
	e.Cuts = append(e.Cuts, cut)
}

// settleCuts forgives the pages of a listing that is there in full: the files
// that state one total hold that many records between them.
func (s *Summary) settleCuts() {
	type listingID struct {
		format *Format
		total  int
	}
	held := map[listingID]int{}
	for _, e := range s.Exports {
		for _, cut := range e.Cuts {
			held[listingID{e.Format, cut.total}] += cut.held
		}
	}
	for _, e := range s.Exports {
		e.Cuts = slices.DeleteFunc(e.Cuts, func(c Cut) bool { return c.total > c.held && held[listingID{e.Format, c.total}] == c.total })
		if len(e.Cuts) > 0 {
			e.CutOff = e.Cuts[0].Why
			s.CutOff = cmp.Or(s.CutOff, e.CutOff)
		}
	}
}
