package codec

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

const sentence = "The spare key is under the third flowerpot by the shed. "

// packed returns data in an archive of each kind for which Go has a writer.
func packed(t testing.TB, data []byte) map[string][]byte {
	t.Helper()
	all := map[string][]byte{}
	for name, open := range map[string]func(io.Writer) (io.Writer, io.Closer){
		"gzip":   func(w io.Writer) (io.Writer, io.Closer) { z := gzip.NewWriter(w); return z, z },
		"zlib":   func(w io.Writer) (io.Writer, io.Closer) { z := zlib.NewWriter(w); return z, z },
		"zstd":   func(w io.Writer) (io.Writer, io.Closer) { z, _ := zstd.NewWriter(w); return z, z },
		"xz":     func(w io.Writer) (io.Writer, io.Closer) { z, _ := xz.NewWriter(w); return z, z },
		"lz4":    func(w io.Writer) (io.Writer, io.Closer) { z := lz4.NewWriter(w); return z, z },
		"snappy": func(w io.Writer) (io.Writer, io.Closer) { z := snappy.NewBufferedWriter(w); return z, z },
		"zip":    func(w io.Writer) (io.Writer, io.Closer) { z := zip.NewWriter(w); m, _ := z.Create("a"); return m, z },
		"tar": func(w io.Writer) (io.Writer, io.Closer) {
			z := tar.NewWriter(w)
			_ = z.WriteHeader(&tar.Header{Name: "a", Size: int64(len(data))})
			return z, z
		},
	} {
		var out bytes.Buffer
		w, closer := open(&out)
		if _, err := w.Write(data); errors.Join(err, closer.Close()) != nil {
			t.Fatalf("%s could not be written", name)
		}
		all[name] = out.Bytes()
	}
	return all
}

// bzipped is the sentence as bzip2 1.0.8 writes it.
func bzipped() []byte {
	data, _ := hex.DecodeString("425a6839314159265359a14af055000006138040010400376ddea0200050a069a19193106a9fa531a8611e4f543165d7061a68f26b586d01650f7c9b97a0f9676f8d6e59bb0880795f8bb9229c284850a5782a80")
	return data
}

// unpack returns all that an archive holds, end to end.
func unpack(budget *Budget, data []byte) (content []byte, err error) {
	_, err = Unpacker{
		Plain: func(_ Member, r *bufio.Reader) (string, error) {
			data, err := io.ReadAll(r)
			content = append(content, data...)
			return "", err
		},
		Failed: func(_ Member, err error) error { return err },
	}.Unpack(Member{Account: budget.Open(int64(len(data)))}, bufio.NewReader(bytes.NewReader(data)))
	return content, err
}

// storeFiles returns the files of a real store whose names match a pattern.
func storeFiles(t testing.TB, store, pattern string) (files [][]byte) {
	t.Helper()
	archive, err := os.Open(testkit.Fixture("stores/" + store + "/store.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	_, err = Unpacker{Failed: func(_ Member, err error) error { return err }, Plain: func(m Member, r *bufio.Reader) (string, error) {
		data, err := io.ReadAll(r)
		if matched, _ := path.Match(pattern, path.Base(m.Name)); matched {
			files = append(files, data)
		}
		return "", err
	}}.Unpack(Member{Account: new(Budget).Open(0)}, bufio.NewReader(archive))
	if err != nil || len(files) == 0 {
		t.Fatalf("no file %s in %s: %v", pattern, store, err)
	}
	return files
}

// decode returns what a block makes of a file, within a limit.
func decode(block *Block, data []byte, limit int64) (content []byte, undecoded []Undecoded, left int64) {
	out := Output{
		Left: limit, Part: func(p Part) { content = append(content, p.Data...) },
		Undecoded: func(u Undecoded) { undecoded = append(undecoded, u) },
	}
	if block.Find != nil {
		block.Find(Window{Data: data, Own: len(data), First: true}, &out)
	} else if err := block.Read(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), &out); err != nil {
		undecoded = append(undecoded, Undecoded{Why: err.Error()})
	}
	return content, undecoded, out.Left
}

// fuzzBlock checks that a block gives no more than the file has and the limit allows, but for the part that passes it.
func fuzzBlock(f *testing.F, block *Block, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1 << 20
		if content, _, left := decode(block, data, limit); left >= 0 && len(content) > 2*(limit+len(data)) || len(content) > limit+MaxPart {
			t.Errorf("%d bytes came out, and %d of the limit are left", len(content), left)
		}
	})
}

func FuzzToast(f *testing.F)      { fuzzBlock(f, &Toast, storeFiles(f, "pg-lz4", "1671[37]")...) }
func FuzzPageImages(f *testing.F) { fuzzBlock(f, &PageImages, logWithImage([]byte(sentence))) }
func FuzzLZF(f *testing.F)        { fuzzBlock(f, &LZF, storeFiles(f, "valkey-aof", "*.rdb")...) }
func FuzzWiredTiger(f *testing.F) { fuzzBlock(f, &WiredTiger, storeFiles(f, "mongodb", "*.wt")...) }
func FuzzWiredTigerLog(f *testing.F) {
	fuzzBlock(f, &WiredTigerLog, journalWith([]byte(sentence)))
}
func FuzzLevelDB(f *testing.F) { fuzzBlock(f, &LevelDB, storeFiles(f, "leveldb", "*.ldb")...) }
func FuzzLance(f *testing.F)   { fuzzBlock(f, &Lance, storeFiles(f, "lancedb", "*.lance")...) }
func FuzzParquet(f *testing.F) { fuzzBlock(f, &Parquet, parquetFiles(f)...) }

func FuzzFrames(f *testing.F) {
	all := packed(f, []byte(strings.Repeat(sentence, 9)))
	fuzzBlock(f, &Frames, all["gzip"], all["zlib"], all["zstd"], all["lz4"])
}

func FuzzArchives(f *testing.F) {
	f.Add(bzipped())
	for _, data := range packed(f, []byte(sentence)) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		budget := Budget{Size: 1 << 20}
		if content, _ := unpack(&budget, data); int64(len(content)) > (MaxNesting+1)*budget.Open(int64(len(data))).Most() {
			t.Errorf("%d bytes came out of %d", len(content), len(data))
		}
	})
}

// FuzzTexts checks that every spelling locates what it decodes within the data.
func FuzzTexts(f *testing.F) {
	for _, seed := range []string{`"\u041a\n"`, "?q=%D0%9A+b&r=c+d", string(spellUTF16(`a\u041ab`, be)), base64.StdEncoding.EncodeToString([]byte(sentence)), hex.EncodeToString([]byte(sentence))} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var r Region
		for _, spelling := range Texts {
			if spelling.Undo == nil {
				continue
			}
			spelling.Undo(survey.Of(data), &r, func() {
				if start := r.Offset(0); start < 0 || start >= len(data) || len(r.Text) > 2*len(data) {
					t.Errorf("%s made %d bytes at %d of %d", spelling.Name, len(r.Text), start, len(data))
				}
			})
		}
	})
}

// FuzzVectors checks that every form reads within the data.
func FuzzVectors(f *testing.F) {
	f.Add([]byte("[1, 2,3.0,4e0]\x010\x00abcdefgh\x011\x00abcdefgh"), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, stride uint8) {
		for _, form := range Vectors {
			if form.Lists == nil {
				if len(data) >= form.Size {
					form.At(data[:form.Size:form.Size])
				}
				continue
			}
			form.Lists(survey.Of(data), int(stride)+1, new([]int), func(start int, list []byte, offsets []int) {
				for _, at := range offsets {
					if form.At(list[at:]); start+at >= len(data) {
						t.Errorf("%s has a number at %d of %d", form.Name, start+at, len(data))
					}
				}
			})
		}
	})
}
