package records

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFoldedVectorsAgreeWhenTheirCosineIsHigh(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for _, tt := range []struct{ cosine, least, most float64 }{{0.99, 1, 1}, {0.97, 0.98, 1}, {0.85, 0, 0.02}, {0.7, 0, 0}} {
		for _, dimension := range []int{384, 1536} {
			const trials = 300
			agreed := 0.0
			for range trials {
				a, b := make([]float64, dimension), make([]float64, dimension)
				for i := range a {
					a[i] = source.NormFloat64()
					b[i] = tt.cosine*a[i] + math.Sqrt(1-tt.cosine*tt.cosine)*source.NormFloat64()
				}
				x, _ := fold(a)
				if y, _ := fold(b); x.agrees(&y) {
					agreed++
				}
			}
			if share := agreed / trials; share < tt.least || share > tt.most {
				t.Errorf("cosine %g in %d dimensions: %.2f agree", tt.cosine, dimension, share)
			}
		}
	}
}

func TestAVectorWithNoDirectionIsNotFolded(t *testing.T) {
	for _, vector := range [][]float64{nil, {0, 0}, {1, math.NaN()}, {math.Inf(1), 1}} {
		if _, ok := fold(vector); ok {
			t.Errorf("%v was folded", vector)
		}
	}
}
