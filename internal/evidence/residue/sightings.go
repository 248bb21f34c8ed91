package residue

import (
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// sightings is what one job saw.
type sightings struct {
	bytes     int64
	samples   samples
	undecoded []codec.Undecoded

	// windows has those of all the runs, in order.
	windows []int32
	runs    []run
	pieces  []pieceSighting
	needles []needleSighting
}

// run is some windows of one owner, each a byte after the last.
type run struct {
	owner, count int32
	offset       int64
	// encoding is what was undone to see them, if anything.
	encoding string
}

func (s *sightings) addWindow(window int32, alone run) {
	s.windows = append(s.windows, window)
	if n := len(s.runs); n > 0 {
		if last := &s.runs[n-1]; last.owner == alone.owner && last.offset+int64(last.count) == alone.offset && last.encoding == alone.encoding {
			last.count++
			return
		}
	}
	s.runs = append(s.runs, alone)
}

type pieceSighting struct {
	piece
	offset   int64
	encoding string
}

// needleSighting is a needle that one job saw.
type needleSighting struct {
	needle   int32
	fit      keyed.Fit
	offset   int64
	encoding string
}
