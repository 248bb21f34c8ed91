package gates

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/gate/hygiene"
)

// Recording is a request for a new baseline.
type Recording struct {
	// Path is where it belongs; by default where an audit would look for it.
	Path string
	// Reason explains the new values, and whatever else changes.
	Reason string
	// Drop names the counters to stop tracking.
	Drop []string
	// Tolerance, if set, replaces the declared one.
	Tolerance *float64
}

// Recorded is a new baseline that is yet to be written.
type Recorded struct {
	// Path is its place on disk.
	Path string
	// Old is the text that is there now; nil if there is none.
	Old, New []byte
	// Kept says, for each counter that could not be counted anew, why not.
	Kept []string
	// CutOff says why an export that a counter needs is not whole, if it is not.
	// Counters of records and metrics then keep their values.
	CutOff string
}

// RecordBaseline counts every counter of a tree anew. It writes nothing.
func RecordBaseline(ctx context.Context, options Options, request Recording) (*Recorded, error) {
	if strings.TrimSpace(request.Reason) == "" {
		return nil, errors.New("a baseline changes only for a stated reason; give one with --reason TEXT")
	}
	options.Dir, options.Baseline = cmp.Or(options.Dir, "."), cmp.Or(request.Path, options.Baseline)
	all, err := withExtra(list(), options.Extra)
	if err != nil {
		return nil, err
	}
	run, err := audit.Open(ctx, all, options.internal())
	if err != nil {
		return nil, err
	}
	defer run.Close()
	recorded, err := hygiene.Record(run, hygiene.Request(request), run.Perform)
	return (*Recorded)(recorded), err
}
