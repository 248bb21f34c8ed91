package evidence

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

// Entry is one file that the audit read.
type Entry struct {
	Path    string `json:"path"`
	Kind    string `json:"kind"`
	Format  string `json:"format"`
	SHA256  string `json:"sha256"`
	Records *int   `json:"records,omitempty"`
}

// Ledger makes the sources of one audit and lists what was read from them.
type Ledger struct {
	cancelled func() error
	bytes     atomic.Int64
	roots     []*os.Root
	copies    []*os.File

	mu      sync.Mutex
	entries []Entry
	// paths holds the path of every source and file that was opened.
	paths sync.Map
}

// NewLedger returns a ledger whose files stop reading when ctx ends.
func NewLedger(ctx context.Context) *Ledger { return &Ledger{cancelled: ctx.Err} }

// BytesRead returns the progress so far. It is safe to call at any time.
func (l *Ledger) BytesRead() int64 { return l.bytes.Load() }

// Entries lists the files read, each once, by kind and path.
func (l *Ledger) Entries() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries := append([]Entry{}, l.entries...)
	order := func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path)) }
	// Of two readings of a file, one that counted its records says more than a search of its bytes.
	searched := func(e Entry) int {
		if e.Records == nil {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(order(a, b), cmp.Compare(searched(a), searched(b))) })
	return slices.CompactFunc(entries, func(a, b Entry) bool { return order(a, b) == 0 })
}

// Names reports whether text is the path of evidence that was opened. It is safe to call at any time.
func (l *Ledger) Names(text string) bool {
	_, opened := l.paths.Load(text)
	return opened
}

// Close releases the folders that sources hold open, and the copies of pipes.
func (l *Ledger) Close() {
	for _, root := range l.roots {
		root.Close()
	}
	for _, copied := range l.copies {
		_ = errors.Join(copied.Close(), os.Remove(copied.Name())) // nothing is lost with it
	}
}

func (l *Ledger) add(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, e)
}
