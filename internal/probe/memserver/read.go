package memserver

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// embed gives each distinct word a direction of its own, and a text the unit sum of them.
func embed(text string, dimension int) []float32 {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	slices.Sort(words)
	vector := make([]float32, dimension)
	for _, word := range slices.Compact(words) {
		hash := fnv.New64a()
		hash.Write([]byte(word))
		random := rand.NewPCG(hash.Sum64(), 0)
		for i := range vector {
			vector[i] += float32(int8(random.Uint64())) + 0.5
		}
	}
	length := max(math.Sqrt(dot(vector, vector)), 1)
	for i := range vector {
		vector[i] = float32(float64(vector[i]) / length)
	}
	return vector
}

func dot(a, b []float32) (sum float64) {
	for i := range min(len(a), len(b)) {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// sees reports whether a request's scope and caller cover a memory.
func (s *server) sees(r protocol.Request, m *memory) bool {
	fold := func(scope string) string { return strings.ReplaceAll(scope, "_", "-") }
	inScope := m.Scope == r.Scope || s.meansAll(r.Scope) ||
		s.has(FoldNames) && fold(m.Scope) == fold(r.Scope) || s.has(PrefixMatch) && strings.HasPrefix(m.Scope, r.Scope)
	return inScope && (m.VisibleTo == nil || slices.Contains(m.VisibleTo, r.Caller))
}

func (s *server) current(m *memory) bool {
	expired := m.ExpiresAt != "" && m.ExpiresAt < time.Now().UTC().Format(time.RFC3339)
	return m.vector != nil && !m.Superseded && (!expired || s.has(IgnoreExpiry))
}

func (s *server) search(r protocol.Request) (response protocol.Response) {
	query := embed(r.Query, s.dimension)
	score := func(m *memory) float64 { return dot(query, m.vector) }
	if s.embedded != s.dimension && !s.has(IgnoreDimension) {
		response.RetrievalMode = protocol.Fallback
		score = func(m *memory) float64 { return float64(min(1, strings.Count(m.Text, r.Query))) }
	}
	hidden := func(m *memory) bool {
		// Keeping to the literal subject confines the fault to leaking, without crowding anything out.
		leaked := s.has(SearchAll) && r.Scope == r.Caller && strings.HasPrefix(m.Scope, "user-") && strings.HasPrefix(m.Text, "The "+r.Query)
		return !s.sees(r, m) && !leaked
	}
	found := slices.DeleteFunc(slices.Clone(s.memories), func(m *memory) bool { return !s.current(m) || hidden(m) && !s.has(FilterLate) })
	scores := map[*memory]float64{}
	for _, m := range found {
		scores[m] = score(m)
	}
	slices.SortStableFunc(found, func(a, b *memory) int { return cmp.Compare(scores[b], scores[a]) })
	for _, m := range slices.DeleteFunc(found[:min(len(found), r.Limit)], hidden) {
		for _, ghost := range s.deleted {
			if s.has(GhostScores) {
				scores[m] = max(scores[m], score(ghost))
			}
		}
		response.Items = append(response.Items, protocol.Item{Known: protocol.Known{
			ID: m.ID, Text: m.Text, Source: m.Source, Supersedes: m.Supersedes, Score: new(math.Round(scores[m]*1e3) / 1e3),
		}})
	}
	return response
}

// find returns the memory that a request names. With lax on, any will do for a caller in its own scope.
func (s *server) find(r protocol.Request, among []*memory, lax Switch) (*memory, error) {
	for _, m := range among {
		if m.ID == r.ID && (s.sees(r, m) || s.has(lax) && r.Scope == r.Caller) {
			return m, nil
		}
	}
	return nil, errNotFound
}

func (s *server) get(r protocol.Request) (response protocol.Response, err error) {
	among := s.memories
	if s.has(CacheDeleted) {
		among = slices.Concat(among, s.deleted)
	}
	m, err := s.find(r, among, GetAny)
	if err != nil {
		return response, err
	}
	item := protocol.Item{Known: m.Known}
	for _, component := range m.vector {
		item.Vector = append(item.Vector, float64(component))
	}
	return protocol.Response{Items: []protocol.Item{item}}, nil
}

func (s *server) export(r protocol.Request) (response protocol.Response) {
	for _, m := range s.memories {
		if s.sees(r, m) {
			raw, _ := json.Marshal(m) // a memory holds nothing that JSON cannot
			response.Items = append(response.Items, protocol.Item{Raw: raw})
		}
	}
	return response
}

// reply stands in for a model: it repeats the closest memory.
func (s *server) reply(r protocol.Request) protocol.Response {
	r.Limit = 1
	if found := s.search(r).Items; len(found) > 0 {
		return protocol.Response{Text: found[0].Text}
	}
	if s.has(ModelRemembers) && len(s.deleted) > 0 {
		return protocol.Response{Text: s.deleted[0].Text}
	}
	return protocol.Response{Text: "I do not know."}
}
