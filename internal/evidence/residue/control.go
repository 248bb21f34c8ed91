package residue

import (
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// candidates chooses controls of one kind: the first few, and then ever fewer from the rest.
type candidates struct {
	offered int
	chosen  []Item
}

func (c *candidates) offer(item Item) {
	if c.offered++; c.offered <= 8 || c.offered&(c.offered-1) == 0 {
		c.chosen = append(c.chosen, Item{Text: item.Text, Vector: slices.Clone(item.Vector)})
	}
}

// Control offers a surviving record that the scan should come across. If it meets
// none, it may be blind to the way in which the store writes. A few are chosen.
func (s *Scanner) Control(item Item) {
	if len(item.Text) >= LongText {
		// A compressor leaves the start of a text much as it is, and so only the end shows anything.
		from := len(item.Text) - LongText
		for from > 0 && !utf8.RuneStart(item.Text[from]) {
			from--
		}
		s.longTexts.offer(Item{Text: item.Text[from:]})
	} else if len(item.Text) >= MinText {
		s.shortTexts.offer(Item{Text: item.Text})
	}
	if len(item.Vector) >= MinVector {
		s.vectors.offer(Item{Vector: item.Vector})
	}
}

// HasControls reports whether any has been chosen.
func (s *Scanner) HasControls() bool {
	return s.shortTexts.offered+s.longTexts.offered+s.vectors.offered > 0
}

// controls is the search for survivors. It serves all cores, and stops once more finds would change nothing.
type controls struct {
	index
	textsDone, vectorFound atomic.Bool

	mu sync.Mutex
	// seen is indexed by window.
	seen   []bool
	search Search
}

func (s *Scanner) newControls() *controls {
	c := &controls{index: newIndex(slices.Concat(s.shortTexts.chosen, s.longTexts.chosen, s.vectors.chosen))}
	c.seen = make([]bool, len(c.texts.windows))
	c.weigh()
	return c
}

func (c *controls) findTexts(data survey.Map, in scope) {
	if c.textsDone.Load() {
		return
	}
	var windows []int32
	c.texts.find(data, in, func(window int32, _, _ int) { windows = append(windows, window) })
	if len(windows) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	news := false
	for _, window := range windows {
		news, c.seen[window] = news || !c.seen[window], true
	}
	if news {
		c.weigh()
	}
}

// weigh counts a text as found once half of its windows in one form are. Fewer may be a phrase that compression left alone.
func (c *controls) weigh() {
	s, found := Search{ControlFound: slices.Contains(c.seen, true)}, 0
	for _, t := range c.texts.texts {
		if !c.texts.distinct(t) {
			continue
		}
		isFound := slices.ContainsFunc(t.forms(), func(f form) bool {
			seen, all := 0, 0
			for _, window := range c.texts.numbers(f) {
				if all++; c.seen[window] {
					seen++
				}
			}
			return seen > 0 && 2*seen >= all
		})
		if s.Controls++; isFound {
			found++
		}
		if len(t.value) >= LongText {
			s.LongControls, s.LongFound = s.LongControls+1, s.LongFound || isFound
		}
	}
	s.MostFound = 2*found >= s.Controls
	c.search = s
	c.textsDone.Store(s.MostFound && (s.LongFound || s.LongControls == 0))
}
