package keyed

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

func TestPiecesDoNotOverlapAndAreFoundAnywhere(t *testing.T) {
	random, key := rand.New(rand.NewPCG(1, 2)), NewKey([]byte("secret"), nil)
	for size := MinText; size < 300; size++ {
		text := make([]byte, size)
		for i := range text {
			text[i] = byte('a' + random.IntN(26))
		}
		index, covered := NewIndex(key), make([]int, size)
		for _, piece := range key.Hasher().Pieces(string(text)) {
			if index.Add(piece); piece.Size < min(size, 32) {
				t.Errorf("a text of %d bytes has a piece of %d", size, piece.Size)
			}
		}
		shift := random.IntN(40)
		index.Finder().Text(survey.Of([]byte(strings.Repeat("-", shift)+strings.ToUpper(string(text))+"-")), func(m Match) {
			for i := range m.Size {
				covered[m.At-shift+i]++
			}
		})
		for i, times := range covered {
			if times != 1 {
				t.Fatalf("byte %d of %d lies in %d of the pieces that were found", i, size, times)
			}
		}
	}
}

func TestAnyQuarterOfAVectorIsFound(t *testing.T) {
	random, key := rand.New(rand.NewPCG(3, 4)), NewKey([]byte("secret"), nil)
	for _, dimension := range []int{64, 128, 384, 1536} {
		vector := make([]float32, dimension)
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
		index := NewIndex(key)
		index.AddVector(key.Hasher().Vector(vector)[0])
		finder, size := index.Finder(), dimension/4+pieceSize
		for from := range dimension - size {
			found := map[int32]bool{}
			finder.Values(size, func(i int) float32 { return vector[from+i] }, func(piece int32, _ int) { found[piece] = true })
			if len(found) < dimension/4/pieceSize {
				t.Fatalf("from component %d of %d, %d pieces were found", from, dimension, len(found))
			}
		}
	}
}

func TestDigestsDependOnTheSalt(t *testing.T) {
	a, b := NewKey([]byte("secret"), []byte("a")).Hasher().Text(ID, "cust-anna"), NewKey([]byte("secret"), []byte("b")).Hasher().Text(ID, "cust-anna")
	if a.Digest == b.Digest || a.Hint == b.Hint {
		t.Error("two tickets of one person can be linked")
	}
}
