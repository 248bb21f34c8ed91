package residue

import (
	"archive/tar"
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/x448/float16"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

func TestEncodedTextAtEveryAlignment(t *testing.T) {
	wrapped := func(data []byte) string {
		return string(bytes.Join(slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, data), 76)), []byte("\r\n")))
	}
	s := newScanner([]Item{{Text: "another deleted memory, which is nowhere"}, {Text: secret}})
	for name, spell := range map[string]func([]byte) string{
		"base64": base64.StdEncoding.EncodeToString, "base64 for URLs": base64.RawURLEncoding.EncodeToString, "hex": hex.EncodeToString,
		"wrapped base64": wrapped, "wrapped in JSON": func(b []byte) string { return string(quote(wrapped(b))) },
		"JSON in base64": func(b []byte) string { return base64.StdEncoding.EncodeToString(asciiJSON(string(b), `\u%04x`)) },
		"gzip in base64": func(b []byte) string { return base64.StdEncoding.EncodeToString(gzipped(b)) },
		"JSON in UTF-16LE": func(b []byte) string {
			return string(encode(le, utf16.Encode([]rune(string(asciiJSON(string(b), `\u%04x`))))))
		},
		"JSON in UTF-16BE": func(b []byte) string {
			return string(encode(binary.BigEndian, utf16.Encode([]rune(string(quote(string(b)))))))
		},
	} {
		for shift := range 4 {
			before := "abcd"[:shift]
			if got := found(t, s, []byte(before+spell([]byte("id="[:shift%3]+secret+";")))); !slices.Equal(got, []int{1}) {
				t.Errorf("%s after %d bytes: found %v", name, shift, got)
			}
		}
	}
}

func TestVectorsInOtherNotations(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	be := binary.BigEndian
	for name, write := range map[string]func(data []byte, i int, v float32) []byte{
		"pickle": func(b []byte, _ int, v float32) []byte {
			return be.AppendUint64(append(b, 'G'), math.Float64bits(float64(v)))
		},
		"msgpack": func(b []byte, _ int, v float32) []byte { return be.AppendUint32(append(b, 0xca), math.Float32bits(v)) },
		"BSON": func(b []byte, i int, v float32) []byte {
			return le.AppendUint64(fmt.Appendf(b, "\x01%d\x00", i), math.Float64bits(float64(v)))
		},
		"float16": func(b []byte, _ int, v float32) []byte { return le.AppendUint16(b, float16.Fromfloat32(v).Bits()) },
		"bfloat": func(b []byte, _ int, v float32) []byte {
			return le.AppendUint16(b, uint16((math.Float32bits(v)+0x8000)>>16))
		},
		"big32": func(b []byte, _ int, v float32) []byte { return be.AppendUint32(b, math.Float32bits(v)) },
		"big64": func(b []byte, _ int, v float32) []byte { return be.AppendUint64(b, math.Float64bits(float64(v))) },
	} {
		for _, dimension := range []int{16, 64, 384, 1536} {
			vector := gaussian(random, dimension)
			// A vector that is very like it is another vector.
			near := slices.Clone(vector)
			for i := range near {
				near[i] += 0.05 * float32(random.NormFloat64())
			}
			data := make([]byte, random.IntN(900))
			for i, v := range vector {
				data = write(data, i, v)
			}
			for _, data := range [][]byte{data, base64.StdEncoding.AppendEncode(nil, data)} {
				if got := found(t, newScanner([]Item{{Vector: near}, {Vector: vector}}), data); !slices.Equal(got, []int{1}) {
					t.Errorf("%d dimensions as %s: found %v", dimension, name, got)
				}
			}
		}
	}
}

// The bytes of these are all printable, and so lie where no other vector is looked for.
func TestVectorsThatReadAsText(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	var narrow []float32
	var halves []uint16
	for range 384 {
		halves = append(halves, uint16('?'<<8|'A'+random.IntN(26)))
		narrow = append(narrow, math.Float32frombits(uint32(halves[len(halves)-1])<<16))
	}
	constant := slices.Repeat([]float32{0.9}, 384)
	for i, data := range [][]byte{encode(le, halves), encode(le, constant)} {
		text := []byte(prose(random, 50))
		if got := found(t, newScanner([]Item{{Vector: narrow}, {Vector: constant}}), slices.Concat(text, data, text)); !slices.Equal(got, []int{i}) {
			t.Errorf("found %v, want item %d", got, i)
		}
	}
}

// Deflate turns digits into bytes that are mostly printable too.
func TestStreamThatReadsAsText(t *testing.T) {
	const text = "3479 4851 7603 0046 1958 2214 9076"
	stream := pack([]byte(text), func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })
	for shift := range 8 {
		around := bytes.Repeat([]byte("some prose "), 20)
		if got := found(t, newScanner([]Item{{Text: text}}), slices.Concat(around[shift:], stream, around)); len(got) != 1 {
			t.Errorf("%d bytes earlier: found %v", shift, got)
		}
	}
}

func TestTextWithControlCharacters(t *testing.T) {
	text := strings.Repeat("\x1b[1mkey\x1b[0m 7", 5)
	if got := found(t, newScanner([]Item{{Text: text}}), slices.Concat(make([]byte, 200), []byte(text), make([]byte, 200))); len(got) != 1 {
		t.Errorf("found %v", got)
	}
}

// An excerpt of folded or unescaped text may start within a word, which must not then pass for a whole one.
func TestMarksAreJudgedWithWhatSurroundsThem(t *testing.T) {
	key := keyed.NewKey([]byte("secret"), nil)
	for gap := range 260 {
		s := newScanner(nil)
		s.Seek(key, [][]keyed.Needle{{key.Hasher().Text(keyed.Name, "anna berg")}}, nil)
		padding := strings.Repeat(".", gap)
		for text, marks := range map[string]int{
			"Joanna Berg" + padding + "\n" + padding + "Anna Berger": 0, "É" + padding + " Anna\tBerg " + padding: 1,
			"Jo-Anna Berg " + padding + `\n` + padding + " Anna Berg-Lind": 0, "Éanna Berg " + padding + `\n` + padding + " Anna Bergé": 0,
		} {
			if result, err := scanBytes(t, s, []byte(text)); err != nil || len(result.Marks) != marks {
				t.Fatalf("%q: found %+v, %v", text, result.Marks, err)
			}
		}
	}
}

func TestShortNamesAmidBinaryDataAtEveryOffset(t *testing.T) {
	key, random := keyed.NewKey([]byte("secret"), nil), rand.NewChaCha8([32]byte{})
	for _, name := range []string{"Müller", "Ann Lee", "Полина", "Σοφία"} {
		units := utf16.Encode([]rune(name))
		for _, spelled := range [][]byte{
			[]byte(strings.ToUpper(name)), []byte(strings.ReplaceAll(name, " ", "\n")), asciiJSON(strings.ToUpper(name), `\u%04x`),
			encode(binary.LittleEndian, units), encode(binary.BigEndian, units),
		} {
			for offset := range 32 {
				noise := make([]byte, 200+offset)
				_, _ = random.Read(noise[:len(noise)-2])
				s := newScanner(nil)
				s.Seek(key, [][]keyed.Needle{{key.Hasher().Text(keyed.Name, fold.Text(name))}}, nil)
				// At some offsets, the file ends with the name.
				if result, err := scanBytes(t, s, slices.Concat(noise, spelled, make([]byte, offset/16*100))); err != nil || len(result.Marks) != 1 {
					t.Errorf("%q at %d: found %+v, %v", spelled, len(noise), result.Marks, err)
				}
			}
		}
	}
}

func TestOpaqueStretches(t *testing.T) {
	random, cipher := rand.New(rand.NewPCG(11, 11)), make([]byte, 600<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(cipher)
	text, floats := []byte(prose(random, 20000)), gaussian(random, 20000)
	var doubles []float64
	var halves []uint16
	for _, v := range floats {
		doubles, halves = append(doubles, random.NormFloat64()), append(halves, float16.Fromfloat32(v).Bits())
	}
	for _, c := range []struct {
		name   string
		data   []byte
		opaque bool
	}{
		{"16 KiB amid text", slices.Concat(text, cipher[:16<<10], text), true},
		{"across two blocks", slices.Concat(bytes.Repeat(text, 4)[:blockSize-overlap-8<<10], cipher[:16<<10], text), true},
		{"one long value in base64", slices.Concat(text, quote(cipher[:16<<10])), true},
		{"a key amid text", slices.Concat(text, cipher[:1<<10], text), false},
		{"a stream that is decoded", slices.Concat(text, gzipped(bytes.Repeat(text, 2)), text), false},
		{"a picture", slices.Concat([]byte("\xff\xd8\xff\xe0"), cipher), false},
		{"a picture in base64", quote(slices.Concat([]byte("\xff\xd8\xff\xe0"), cipher[:64<<10])), false},
		{"floats", slices.Concat(encode(le, floats), encode(le, doubles), encode(le, halves), quote(encode(le, doubles))), false},
	} {
		if result, err := scanBytes(t, newScanner([]Item{{Text: secret}}), c.data); err != nil || len(result.Limits) > 0 != c.opaque {
			t.Errorf("%s: got %+v, %v", c.name, result, err)
		}
	}
}

func TestControlsResembleWhatIsSought(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	short, long := []string{prose(random, 9), prose(random, 9), prose(random, 9)}, prose(random, 400)
	for _, c := range []struct {
		name, stored string
		most, long   bool
	}{
		{"all", strings.Join(short, "\x00") + long, true, true},
		{"one short text", short[0], false, false},
		{"the start of the long one", strings.Join(short, "\x00") + long[:1000], true, false},
	} {
		s := newScanner([]Item{{Text: secret}})
		for _, text := range append(short, long) {
			s.Control(Item{Text: text})
		}
		result, err := scanBytes(t, s, []byte(c.stored))
		if err != nil || !result.Text.ControlFound || result.Text.MostFound != c.most || result.Text.LongFound != c.long || result.Vector.ControlFound {
			t.Errorf("%s: got %+v, %v", c.name, result, err)
		}
	}
}

func TestStreamsWithinAFileDrawOnTheBudget(t *testing.T) {
	s := newScanner([]Item{{Text: secret}})
	s.Expansion = 1 << 20
	if _, err := scanBytes(t, s, append([]byte("row"), bytes.Repeat(zstded(make([]byte, 1<<19)), 4)...)); !errors.Is(err, codec.ErrRefused) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestGitDirectoryInAnArchive(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir := t.TempDir()
	git := func(args ...string) {
		command := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"}, args...)...)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v", out, err)
		}
	}
	git("init", "-q")
	notes := prose(rand.New(rand.NewPCG(13, 13)), 300)
	for _, text := range []string{notes + secret, notes + secret + "more", notes + notes} {
		if err := os.WriteFile(filepath.Join(dir, "MEMORY.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		git("commit", "-qm", "note")
	}
	for _, state := range []string{"loose", "packed"} {
		var data bytes.Buffer
		archive := tar.NewWriter(&data)
		if err := errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close()); err != nil {
			t.Fatal(err)
		}
		result, err := scanBytes(t, newScanner([]Item{{Text: secret}}), gzipped(data.Bytes()))
		if err != nil || len(result.Hits) != 1 || !strings.HasPrefix(result.Hits[0].Member, ".git/blob ") || len(result.Limits) > 0 {
			t.Errorf("%s: got %+v, %v", state, result, err)
		}
		git("gc", "-q")
	}
}

func TestDigestsAreFoundInUTF16(t *testing.T) {
	key := keyed.NewKey([]byte("secret"), nil)
	items := []Item{{Digests: &keyed.Memory{Text: key.Hasher().Pieces(secret)}}}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for offset := range 9 {
			s := newScanner(items)
			s.Seek(key, nil, items)
			result, err := scanBytes(t, s, append(make([]byte, offset), encode(order, utf16.Encode([]rune(strings.ToUpper(secret))))...))
			if err != nil || len(result.Hits) != 1 || result.Hits[0].Share != 1 {
				t.Errorf("%v at %d: found %+v, %v", order, offset, result.Hits, err)
			}
		}
	}
}

// A compressed value may be longer than all that a worker is handed at once.
func TestLongCompressedValues(t *testing.T) {
	text := []byte(prose(rand.New(rand.NewPCG(1, 2)), 600_000) + secret)
	var lzf []byte
	for run := range slices.Chunk(text, 32) {
		lzf = append(append(lzf, byte(len(run)-1)), run...)
	}
	// Each of these repeats the last byte 264 times, without which the string would be no shorter.
	repeats := len(text) / 264
	lzf = append(lzf, bytes.Repeat([]byte{0xe0, 0xff, 0}, repeats)...)
	sizes := slices.Concat([]byte{0xc3, 0x80}, encode(binary.BigEndian, uint32(len(lzf))), []byte{0x80}, encode(binary.BigEndian, uint32(len(text)+264*repeats)))
	for name, value := range map[string][]byte{"gzip": gzipped(text), "zstd": zstded(text), "LZF": append(sizes, lzf...)} {
		s := NewScanner([]Item{{Text: secret}}, []Layout{{Medium: "values", Blocks: []*codec.Block{&codec.LZF, &codec.Frames}}}, Thresholds{Share: 1, Bytes: 256})
		result, err := scanBytes(t, s, slices.Concat([]byte("before "), value, []byte(" after")))
		if err != nil || len(value) <= len(buffer{}) || len(result.Limits) > 0 || len(result.Hits) != 1 || result.Hits[0].Share != 1 {
			t.Errorf("%s of %d bytes: found %+v with the limits %+v, %v", name, len(value), result.Hits, result.Limits, err)
		}
	}
}
