package sqlitefile

import (
	"io"
	"slices"
)

// pager reads pages, which it counts from zero. A table that was filled in order lies in order,
// so it reads those that follow in one call and, while they are used, the next ones on another core.
type pager struct {
	r           io.ReaderAt
	size, pages int
	// last is the page that was asked for last.
	last int
	// used counts the pages that the current run has served.
	current, next run
	used          int
}

// run is some pages in a row.
type run struct {
	first, count int
	data         []byte
	// done, if set, delivers the outcome of reading them.
	done chan error
}

func (r *run) has(n int) bool { return n >= r.first && n < r.first+r.count }

// wait returns once the run has been read. One that could not be has no pages.
func (r *run) wait() {
	if r.done != nil && <-r.done != nil {
		r.count = 0
	}
	r.done = nil
}

// read fills buf from the start of a page.
func (p *pager) read(n int, buf []byte) error {
	const near, shortest, longest = 4, 64 << 10, 512 << 10
	onward := n > p.last && n-p.last <= near
	if p.last = n; !p.current.has(n) && (onward || p.next.has(n)) {
		worthMore := p.current.count > 0 && p.used >= p.current.count/near
		if p.next.wait(); !p.next.has(n) {
			_, err := p.r.ReadAt(p.prepare(n, shortest), int64(n)*int64(p.size))
			if err != nil {
				p.next.count = 0
			}
		}
		p.current, p.next, p.used = p.next, run{data: p.current.data}, 0
		if end := p.current.first + p.current.count; worthMore && end < p.pages {
			data, done := p.prepare(end, min(2*len(p.current.data), longest)), make(chan error, 1)
			p.next.done = done
			go func() {
				_, err := p.r.ReadAt(data, int64(end)*int64(p.size))
				done <- err
			}()
		}
	}
	if !p.current.has(n) {
		_, err := p.r.ReadAt(buf, int64(n)*int64(p.size))
		return err
	}
	p.used++
	copy(buf, p.current.data[(n-p.current.first)*p.size:])
	return nil
}

// prepare makes the next run one of up to so many bytes, and returns the room for them.
func (p *pager) prepare(first, bytes int) []byte {
	count := min(bytes/p.size, p.pages-first)
	p.next = run{first: first, count: count, data: slices.Grow(p.next.data[:0], count*p.size)[:count*p.size]}
	return p.next.data
}
