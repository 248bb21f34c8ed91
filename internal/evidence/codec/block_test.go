package codec

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy"
	"github.com/pierrec/lz4/v4"

	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestEveryArchiveOpens(t *testing.T) {
	all := packed(t, []byte(sentence))
	all["bzip2"], all["tar"] = bzipped(), slices.Concat(all["tar"], make([]byte, 2048))
	for _, archive := range Archives {
		if archive.Open == nil {
			continue
		}
		data := all[archive.Name]
		if got, err := unpack(new(Budget), data); err != nil || string(got) != sentence {
			t.Errorf("%s: got %q, %v", archive.Name, got, err)
		}
		if _, err := unpack(new(Budget), data[:min(len(data)-12, 540)]); err == nil {
			t.Errorf("%s: one that is cut short gave no error", archive.Name)
		}
	}
	if got, err := unpack(new(Budget), slices.Concat(all["tar"], all["tar"], []byte("and more"))); err != nil || string(got) != sentence+sentence+"and more" {
		t.Errorf("what follows a tar came out as %q, %v", got, err)
	}
}

func TestFilesShareTheBudget(t *testing.T) {
	for name, data := range packed(t, make([]byte, 1<<20)) {
		// These do not expand a hundredfold.
		if name == "tar" || name == "snappy" || name == "zlib" {
			continue
		}
		budget := Budget{Size: 1 << 20}
		_, first := unpack(&budget, data)
		_, second := unpack(&budget, data)
		if first != nil || !errors.Is(second, ErrRefused) {
			t.Errorf("%s: got %v and %v, want the second refused", name, first, second)
		}
	}
}

func diary() (text []byte) {
	for i := range 600 {
		text = fmt.Appendf(text, "%d. The watch checked buoy %d. ", i, i*i%977)
	}
	return text
}

func TestFramesAmongOtherBytes(t *testing.T) {
	text := diary()
	for _, name := range []string{"gzip", "zlib", "zstd", "lz4"} {
		frame := packed(t, text)[name]
		got, undecoded, _ := decode(&Frames, slices.Concat([]byte("x^ before"), frame, []byte("after"), frame), MaxPart)
		if !bytes.Equal(got, slices.Concat(text, text)) || undecoded != nil {
			t.Errorf("%s: got %d bytes and %v", name, len(got), undecoded)
		}
		if _, undecoded, _ := decode(&Frames, frame[:len(frame)/2], MaxPart); undecoded == nil {
			t.Errorf("%s: half a frame counted as decoded", name)
		}
		if _, _, left := decode(&Frames, frame, 100); left >= 0 {
			t.Errorf("%s: the limit was not noticed", name)
		}
	}
}

func lz4Packed(data []byte) []byte {
	block := make([]byte, lz4.CompressBlockBound(len(data)))
	n, _ := lz4.CompressBlock(data, block, nil)
	return block[:n]
}

func TestLZ4ChunksThatAreMissing(t *testing.T) {
	text := diary()
	var chunks [][]byte
	for sequence, data := range slices.Collect(slices.Chunk(append(le.AppendUint32(nil, 1<<30|uint32(len(text))), lz4Packed(text)...), 1996)) {
		row := []byte{3, 0, 2, 8, 24, 0}
		for _, word := range []int{16384, sequence, (len(data) + 4) << 2} {
			row = le.AppendUint32(row, uint32(word))
		}
		chunks = append(chunks, append(row, data...))
	}
	if got, undecoded, _ := decode(&Toast, chunks[0], MaxPart); len(got) < 2000 || !bytes.HasPrefix(text, got[:2000]) || undecoded != nil {
		t.Errorf("the first chunk gave %d bytes and %v", len(got), undecoded)
	}
	if _, undecoded, _ := decode(&Toast, chunks[1], MaxPart); undecoded == nil {
		t.Error("a chunk without its start counted as decoded")
	}
	if looksLikeLZ4(text[:1996]) || looksLikeLZ4(postgres.Compressions(text)[0][1996:][:1996]) {
		t.Error("plain text or pglz was taken for LZ4")
	}
}

// logWithImage returns a page of PostgreSQL's log with one record, which has an LZ4-compressed image of page.
func logWithImage(page []byte) []byte {
	image := lz4Packed(append(page, make([]byte, postgres.PageSize-len(page))...))
	body := slices.Concat([]byte{0, 0x10, 0, 0}, le.AppendUint16(nil, uint16(len(image))), []byte{0, 0, 0x08}, make([]byte, 16), image)
	header := append(le.AppendUint32(nil, uint32(24+len(body))), make([]byte, 16)...)
	header = le.AppendUint32(header, crc32.Checksum(slices.Concat(body, header), crc32.MakeTable(crc32.Castagnoli)))
	log := make([]byte, postgres.PageSize)
	copy(log, slices.Concat([]byte{0x18, 0xD1}, make([]byte, 22), header, body))
	return log
}

// journalWith returns a WiredTiger journal with one record, compressed with snappy.
func journalWith(record []byte) []byte {
	block, journal := snappy.Encode(nil, record), make([]byte, 1024)
	le.PutUint32(journal, 256)
	journal[8] = 1
	copy(journal[16:], append(le.AppendUint64(nil, uint64(len(block))), block...))
	return journal
}

func TestCompressedLogs(t *testing.T) {
	text := []byte(strings.Repeat(sentence, 9))
	for block, data := range map[*Block][]byte{&PageImages: logWithImage(text), &WiredTigerLog: journalWith(text)} {
		if got, undecoded, _ := decode(block, data, MaxPart); bytes.Contains(data, text) || !bytes.HasPrefix(got, text) || undecoded != nil {
			t.Errorf("%s: got %d bytes and %v", block.Name, len(got), undecoded)
		}
	}
}

func TestDamageIsNotClean(t *testing.T) {
	overwritten := storeFiles(t, "mongodb", "*.wt")[0]
	clear(overwritten[4096:8192])
	table, parquet := storeFiles(t, "leveldb", "*.ldb")[0], parquetFiles(t)[0]
	var longest Part
	snapshot := storeFiles(t, "valkey-aof", "*.base.rdb")[0]
	LZF.Find(Window{Data: snapshot, Own: len(snapshot)}, &Output{Left: MaxPart, Part: func(p Part) {
		if p.End-p.Start > longest.End-longest.Start {
			longest = p
		}
	}})
	for block, data := range map[*Block][]byte{
		&WiredTiger: overwritten, &LevelDB: table[:len(table)/2], &Parquet: parquet[:len(parquet)/2], &LZF: snapshot[:longest.End-10],
	} {
		if _, undecoded, _ := decode(block, data, MaxPart); undecoded == nil {
			t.Errorf("%s: the damaged file counted as decoded", block.Name)
		}
	}
}

func parquetFiles(t testing.TB) (files [][]byte) {
	t.Helper()
	names, _ := filepath.Glob(testkit.Fixture("stores/parquet-encodings/*.parquet"))
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	if len(files) == 0 {
		t.Fatal("no Parquet file")
	}
	return files
}

// The files hold one table, in different encodings and compressions.
func TestParquetEncodings(t *testing.T) {
	var want []string
	var vector []byte
	for i := range 200 {
		if want = append(want, fmt.Sprintf("The watch checked buoy %d.", i*i%97)); i%7 == 3 {
			want[i] = ""
		}
		vector = le.AppendUint32(vector, math.Float32bits(float32(i%13)/4))
	}
	for i, data := range parquetFiles(t) {
		var got []string
		out := Output{Left: MaxPart, Undecoded: func(u Undecoded) { t.Error(u) }}
		err := ParquetTexts(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), &out,
			func(column string) bool { return column == "text" }, func(_ int, _ string, texts []string) { got = append(got, texts...) })
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("file %d: got %q, %v", i, got, err)
		}
		if content, undecoded, _ := decode(&Parquet, data, MaxPart); !bytes.Contains(content, vector) || !bytes.Contains(content, []byte(want[9])) || undecoded != nil {
			t.Errorf("file %d: the vectors or a text are missing, with %v", i, undecoded)
		}
	}
}

// Some 20,000 places in each gigabyte of vectors start as a zlib stream does.
func TestChanceIsNoBrokenStream(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, 512)
	for range 100_000 {
		for at := 0; at < len(data); at += 4 {
			le.PutUint32(data[at:], math.Float32bits(float32(random.NormFloat64()/12)))
		}
		copy(data, "x\xda")
		if _, undecoded, _ := decode(&Frames, data, MaxPart); undecoded != nil {
			t.Fatalf("%x counts as %v", data, undecoded)
		}
	}
}
