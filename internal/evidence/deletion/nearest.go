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
	// groupSize keeps a group of survivors in the processor's cache.
	groupSize = 64
	// batchBytes is about how much room the survivors take that are compared while the next are read.
	batchBytes = 8 << 20
)

// nearest finds the closest survivor of each deleted vector, exactly. A nil one does nothing.
type nearest struct {
	// queries has the deleted items, and after them the sampled survivors.
	queries    []query
	dimensions map[int]int // counts the items of each
	left       int64
	batch      []survivor
	batchBytes int
	comparing  sync.WaitGroup
	// similarity.Nearest is indexed like the queries until the end.
	similarity Similarity
	items      int
}

// query is a vector whose neighbour is sought.
type query struct {
	vector []float32
	// ordinal is that of a sampled survivor, so that it is not its own neighbour.
	ordinal int
	// others is its highest similarity to a survivor of another owner, which is no residue of it.
	owner     string
	others    float64
	hasOthers bool
}

type survivor struct {
	unit []float32
	// ordinal is its number, from one.
	ordinal int
	Neighbour
}

func newNearest(items []Item, compareAll bool) *nearest {
	if !slices.ContainsFunc(items, func(item Item) bool { return scaleOf(item.Vector) > 0 }) {
		return nil
	}
	n := &nearest{queries: make([]query, len(items), len(items)+samples), items: len(items), dimensions: map[int]int{}, left: budget}
	if n.similarity.Nearest = make([]Neighbour, len(items)+samples); compareAll {
		n.left = math.MaxInt64
	}
	for i, item := range items {
		if scaleOf(item.Vector) > 0 {
			n.queries[i] = query{vector: item.Vector, owner: item.owner()}
			n.dimensions[len(item.Vector)]++
		}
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

// scaleOf returns what brings a vector to length one, or zero if it has no direction.
func scaleOf(vector []float32) float64 {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	if squares == 0 || math.IsNaN(squares) {
		return 0
	}
	return 1 / math.Sqrt(squares)
}

// unit returns a vector scaled to length one, in the room of another.
func unit(room, vector []float32) []float32 {
	room, scale := room[:0], scaleOf(vector)
	for _, value := range vector {
		room = append(room, float32(float64(value)*scale))
	}
	return room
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
	if scaleOf(vector) == 0 {
		return
	}
	n.left -= int64(len(vector) * (n.dimensions[len(vector)] + samples))
	if n.similarity.Compared++; n.similarity.Compared <= samples {
		n.queries = append(n.queries, query{vector: slices.Clone(vector), ordinal: n.similarity.Compared})
	}
	const overhead = 100
	n.batch = append(n.batch, survivor{unit(make([]float32, len(vector)), vector), n.similarity.Compared, which})
	// The first batch has all the samples, or else no survivor follows it.
	if n.batchBytes += overhead + 4*len(vector); n.batchBytes >= batchBytes && len(n.batch) >= samples || n.left <= 0 {
		n.flush()
	}
}

// flush starts comparing the batch, on all cores, once the one before it is done.
func (n *nearest) flush() {
	n.comparing.Wait()
	batch, share := n.batch, len(n.queries)/runtime.GOMAXPROCS(0)+1
	n.batch, n.batchBytes = nil, 0
	for from := 0; from < len(n.queries); from += share {
		queries, best := n.queries[from:min(from+share, len(n.queries))], n.similarity.Nearest[from:]
		n.comparing.Go(func() {
			var direction []float32
			for group := range slices.Chunk(batch, groupSize) {
				for i := range queries {
					direction = unit(direction, queries[i].vector)
					queries[i].approach(direction, group, &best[i])
				}
			}
		})
	}
}

// approach compares the query, as a unit vector, with some survivors.
func (q *query) approach(direction []float32, survivors []survivor, best *Neighbour) {
	for i := range survivors {
		if s := &survivors[i]; len(s.unit) == len(direction) && s.ordinal != q.ordinal {
			if cosine := float64(min(dot(direction, s.unit), 1)); q.owner != "" && s.Owner != "" && q.owner != s.Owner {
				q.others, q.hasOthers = max(q.others, cosine), true
			} else if !best.Found || cosine > best.Cosine {
				*best = s.Neighbour
				best.Found, best.Cosine = true, cosine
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
	n.comparing.Wait()
	for _, q := range n.queries[:n.items] {
		n.similarity.Others, n.similarity.HasOthers = max(n.similarity.Others, q.others), n.similarity.HasOthers || q.hasOthers
	}
	var usual []float64
	for _, neighbour := range n.similarity.Nearest[n.items:] {
		if neighbour.Found {
			usual = append(usual, neighbour.Cosine)
		}
	}
	n.similarity.Nearest = n.similarity.Nearest[:n.items]
	if slices.Sort(usual); len(usual) > 0 {
		n.similarity.Usual, n.similarity.Sampled = (usual[(len(usual)-1)/2]+usual[len(usual)/2])/2, len(usual)
	}
	return new(n.similarity)
}
