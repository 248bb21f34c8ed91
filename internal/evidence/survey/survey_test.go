package survey

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func covered(spans []Span, from, to int) (n int) {
	for _, s := range spans {
		n += max(min(s.End, to)-max(s.Start, from), 0)
	}
	return n
}

// numbers returns n components of an embedding, each cut down to its highest size bytes.
func numbers(random *rand.Rand, n, size int) (data []byte) {
	for range n {
		data = append(data, le.AppendUint32(nil, math.Float32bits(float32(random.NormFloat64()/20)))[4-size:]...)
	}
	return data
}

func TestNothingIsLeftOutOfItsOwnSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := make([]byte, 300)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	var wide []byte
	for _, unit := range utf16.Encode([]rune(strings.Repeat("Ключ 89 चाबी गमले के नीचे है ", 8))) {
		wide = le.AppendUint16(wide, unit)
	}
	texts := []string{"fifteen letters", "15 байтов.", "Åsa Öberg", "Müller", "7 bytes", "鍵は.", "a🌸bc", strings.Repeat("119,128,", 30), strings.Repeat("🌸", 50), strings.Repeat("鍵は\n", 30)}
	neighbours := [][]byte{nil, noise, make([]byte, 300), numbers(random, 80, 4), bytes.Repeat([]byte("some prose "), 30)}
	for _, before := range neighbours {
		for _, after := range neighbours {
			for shift := range line {
				survey := func(part []byte) (m Map, from, to int) {
					from = shift + len(before)
					return Of(slices.Concat(noise[:shift], before, part, after)), from, from + len(part)
				}
				for _, text := range texts {
					m, from, to := survey([]byte(text))
					first, last := (from+word-1)&^(word-1), to&^(word-1)
					if covered(m.Text, first, last) < last-first || covered(m.Text, from, to) == 0 || covered(m.Rest, from, to) < to-from {
						t.Fatalf("%q at %d is not all in %v and %v", text, from, m.Text, m.Rest)
					}
				}
				for name, part := range map[string][]byte{"noise": noise, "UTF-16": wide, "bfloat16": numbers(random, 200, 2), "a short bfloat16": numbers(random, 16, 2)} {
					if m, from, to := survey(part); covered(m.Binary, from, to) < to-from {
						t.Fatalf("%s at %d is not all in %v", name, from, m.Binary)
					}
				}
				if m, from, to := survey(numbers(random, 100, 4)); covered(m.Binary, from, to)+covered(m.Floats, from, to) != to-from {
					t.Fatalf("the floats at %d are not all in %v and %v", from, m.Binary, m.Floats)
				}
			}
		}
	}
}

func TestMostOfAStoreIsLeftOut(t *testing.T) {
	const size = 4000
	m := Of(slices.Concat([]byte{1}, numbers(rand.New(rand.NewPCG(3, 4)), size/4, 4), make([]byte, size), bytes.Repeat([]byte("рот "), size/7)))
	floats, rest, binary := covered(m.Floats, 0, 3*size), covered(m.Rest, 0, 3*size), covered(m.Binary, 0, 3*size)
	if floats < size*9/10 || rest > size*6/5 || binary > size/5 {
		t.Errorf("of three times %d bytes, %d are floats, %d the rest and %d binary", size, floats, rest, binary)
	}
}

func FuzzOf(f *testing.F) {
	f.Add(slices.Concat(numbers(rand.New(rand.NewPCG(5, 6)), 40, 4), make([]byte, 100), bytes.Repeat([]byte("text "), 30)))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := Of(data)
		for _, spans := range [][]Span{m.Text, m.Floats, m.Rest, m.Binary} {
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End < s.Start || s.End > len(data) {
					t.Fatalf("%v are not in order within %d bytes", spans, len(data))
				}
				end = s.End
			}
		}
		for from := 0; from+MinText <= len(data); from++ {
			// An array of floats goes on for a line beyond its middle.
			if to := from + MinText; AllText(data[from:to]) && covered(m.Text, from, to)+covered(m.Floats, from-line, to+line) == 0 {
				t.Fatalf("the text at %d has no part in %v", from, m.Text)
			}
		}
	})
}
