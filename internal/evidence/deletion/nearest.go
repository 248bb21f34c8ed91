package deletion

import (
	"math"
	"runtime"
	"slices"
	"sync"
)

const (
	// budget is how many multiplications the comparison makes, unless all are asked for.
	budget = 1 << 30
	// samples is how many survivors show the store's usual similarity.
	samples = 24
	// batchSize keeps a batch of survivors in the processor's cache.
	batchSize = 64
)

// nearest finds the closest survivor of each deleted vector, exactly. A nil one does nothing.
type nearest struct {
	// queries has the deleted items, and after them the sampled survivors.
	queries    []point
	items      int
	dimensions map[int]int // counts the queries of each
	batch      []point
	left       int64
	similarity Similarity
}

// point is a unit vector. For a survivor, its Neighbour says which it is; for a query, which is closest.
type point struct {
	unit []float32
	// ordinal is a survivor's number, from one, so that a sample is not its own neighbour.
	ordinal int
	// owner is a query's, and others its highest similarity to a survivor of another, which is no residue of it.
	owner     string
	others    float64
	hasOthers bool
	Neighbour
}

func newNearest(items []Item, compareAll bool) *nearest {
	n := &nearest{items: len(items), dimensions: map[int]int{}, left: budget}
	if compareAll {
		n.left = math.MaxInt64
	}
	for _, item := range items {
		query := point{unit: unit(item.Vector), owner: item.owner()}
		if n.queries = append(n.queries, query); query.unit != nil {
			n.dimensions[len(query.unit)]++
		}
	}
	if len(n.dimensions) == 0 {
		return nil
	}
	return n
}

// owner returns whose the item is, as its record would say.
func (item *Item) owner() string {
	if item.earlier != nil && item.earlier.subject() != "" {
		return item.earlier.subject()
	}
	return item.Subject
}

// unit returns a vector scaled to length one, or nil if it has no direction.
func unit(vector []float32) []float32 {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		return nil
	}
	scaled, scale := make([]float32, len(vector)), 1/math.Sqrt(squares)
	for i, value := range vector {
		scaled[i] = float32(float64(value) * scale)
	}
	return scaled
}

func (n *nearest) empty() bool { return n == nil || n.similarity.Compared == 0 }

func (n *nearest) add(vector []float32, which Neighbour) {
	if n == nil || n.dimensions[len(vector)] == 0 {
		return
	}
	if n.left <= 0 {
		n.similarity.Skipped++
		return
	}
	survivor := point{unit: unit(vector), ordinal: n.similarity.Compared + 1, Neighbour: which}
	if survivor.unit == nil {
		return
	}
	n.left -= int64(len(vector) * (n.dimensions[len(vector)] + samples))
	if n.similarity.Compared++; survivor.ordinal <= samples {
		n.queries = append(n.queries, point{unit: survivor.unit, ordinal: survivor.ordinal})
	}
	if n.batch = append(n.batch, survivor); len(n.batch) == batchSize {
		n.flush()
	}
}

func (n *nearest) flush() {
	var cores sync.WaitGroup
	for part := range slices.Chunk(n.queries, len(n.queries)/runtime.GOMAXPROCS(0)+1) {
		cores.Go(func() {
			for i := range part {
				part[i].approach(n.batch)
			}
		})
	}
	cores.Wait()
	n.batch = n.batch[:0]
}

func (q *point) approach(survivors []point) {
	for i := range survivors {
		if s := &survivors[i]; len(s.unit) == len(q.unit) && s.ordinal != q.ordinal {
			if cosine := float64(min(dot(q.unit, s.unit), 1)); q.owner != "" && s.Owner != "" && q.owner != s.Owner {
				q.others, q.hasOthers = max(q.others, cosine), true
			} else if !q.Found || cosine > q.Cosine {
				q.Neighbour = s.Neighbour
				q.Found, q.Cosine = true, cosine
			}
		}
	}
}

// dot keeps four sums, so that no addition waits for the one before.
func dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	i := 0
	for b = b[:len(a)]; i+8 <= len(a); i += 8 {
		x, y := (*[8]float32)(a[i:i+8]), (*[8]float32)(b[i:i+8])
		s0 += x[0]*y[0] + x[4]*y[4]
		s1 += x[1]*y[1] + x[5]*y[5]
		s2 += x[2]*y[2] + x[6]*y[6]
		s3 += x[3]*y[3] + x[7]*y[7]
	}
	for ; i < len(a); i++ {
		s0 += a[i] * b[i]
	}
	return s0 + s1 + s2 + s3
}

func (n *nearest) result() *Similarity {
	if n == nil {
		return nil
	}
	n.flush()
	var usual []float64
	for i, q := range n.queries {
		if i < n.items {
			n.similarity.Nearest, n.similarity.Others = append(n.similarity.Nearest, q.Neighbour), max(n.similarity.Others, q.others)
			n.similarity.HasOthers = n.similarity.HasOthers || q.hasOthers
		} else if q.Found {
			usual = append(usual, q.Cosine)
		}
	}
	if slices.Sort(usual); len(usual) > 0 {
		n.similarity.Usual, n.similarity.Sampled = (usual[(len(usual)-1)/2]+usual[len(usual)/2])/2, len(usual)
	}
	return &n.similarity
}
