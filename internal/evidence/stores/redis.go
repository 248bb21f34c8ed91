package stores

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// The media of Redis and Valkey: a snapshot, and the files of the append-only log.
const (
	RedisSnapshot residue.Medium = "Redis snapshot"
	RedisLog      residue.Medium = "Redis log"
)

var redis = system{
	layouts: []residue.Layout{
		{Medium: RedisLog, Format: "redis-aof", Named: isRedisLog, Starts: isRedisFile, Blocks: redisBlocks, Keeps: both},
		{Medium: RedisSnapshot, Format: "redis-rdb", Starts: isSnapshot, Blocks: redisBlocks, Keeps: both},
	},
	read: func(s *Stores) reader {
		stores := folders{}
		return reader{
			file: func(f file, head []byte) error {
				if isRedisLog(f.name) && isRedisFile(head) {
					stores[path.Dir(f.path)] = append(stores[path.Dir(f.path)], f)
					s.recognise("Redis")
				} else if isSnapshot(head) {
					stores[f.path] = []file{f}
				}
				return nil
			},
			finish: func() { stores.each(s.inspectRedis) },
		}
	},
}

var redisBlocks = []*codec.Block{&codec.LZF, &codec.Frames, &vectorSets}

// vectorSets names the vector sets of Redis 8, which quantise unless told not to. A module's data starts with its name, at six bits a letter.
var vectorSets = codec.Block{Name: "vector set", Find: func(in codec.Window, out *codec.Output) {
	mark, _ := base64.RawURLEncoding.AppendDecode([]byte{0x81}, []byte("vectorse")) // these are digits of base64
	if bytes.Contains(in.Data, mark) {
		out.Undecoded(codec.Quantised)
	}
}}

func isSnapshot(head []byte) bool  { return starts("REDIS00", "VALKEY0")(head) }
func isRedisFile(head []byte) bool { return isSnapshot(head) || starts("*", "#TS:")(head) }
func isRedisLog(name string) bool  { return named("*.aof", "*.base.rdb")(name) }

func (s *Stores) inspectRedis(files []file) {
	// The names differ in a serial number, and the base comes before what is added to it.
	slices.SortStableFunc(files, func(a, b file) int {
		isAdded := func(f file) int { return strings.Count(f.name, ".incr.") }
		return cmp.Or(cmp.Compare(isAdded(a), isAdded(b)), cmp.Compare(len(a.name), len(b.name)))
	})
	s.inspectWrites(func(visit func(write)) bool {
		r, whole := redisReader{visit: visit}, true
		for _, r.file = range files {
			whole = s.decode(r.file, r.read) && whole
		}
		return whole
	}, RedisLog, "the append-only file records the delete and keeps the value")
}

// redisReader turns strings and hashes into writes. The keys of all databases count as one set.
type redisReader struct {
	visit func(write)
	file  file
	order uint64
}

func (r *redisReader) write(key []byte, offset int64, deletes bool, record func() Survivor) {
	r.order++
	r.visit(write{key: string(key), order: r.order, deletes: deletes, record: record, file: r.file, offset: offset})
}

func hashRecord(pairs [][]byte) Survivor {
	field := func(name string) string {
		for pair := range slices.Chunk(pairs, 2) {
			if len(pair) == 2 && string(pair[0]) == name {
				return string(pair[1])
			}
		}
		return ""
	}
	record := recordOf(field)
	record.Vector = decodeFloats(nil, []byte(cmp.Or(field(vectorFields[0]), field(vectorFields[1]))))
	return record
}

func (r *redisReader) read(file *io.SectionReader, out *codec.Output) error {
	buffered := bufio.NewReaderSize(file, 64<<10)
	if head, _ := buffered.Peek(16); !isSnapshot(head) {
		return r.commands(buffered, 0)
	}
	data, err := evidence.ReadAll(buffered)
	if err != nil {
		return err
	}
	c := snapshot{Cursor: document.Cursor{Rest: data}, out: out}
	if c.keys(func(key []byte, left int, record func() Survivor) { r.write(key, int64(len(data)-left), false, record) }); c.Err != nil {
		return c.Err
	}
	// Before version 7, commands follow in the same file.
	return r.commands(bufio.NewReader(bytes.NewReader(c.Rest)), int64(len(data)-len(c.Rest)))
}

// commands reads an append-only file: each command is *count, and then $size and the bytes of each word.
func (r *redisReader) commands(in *bufio.Reader, offset int64) error {
	var words [][]byte
	for start, wanted := offset, 0; ; {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		n, err := strconv.Atoi(strings.TrimSpace(string(line[1:])))
		switch offset += int64(len(line)); {
		case line[0] == '#':
			continue
		case err != nil || n < 0 || n > evidence.MaxDocument || len(words) > 1<<20:
			return errors.New("not a command")
		case line[0] == '*':
			words, wanted, start = nil, n, offset-int64(len(line))
			continue
		}
		word, err := io.ReadAll(io.LimitReader(in, int64(n)+2))
		if offset += int64(len(word)); err != nil || len(word) < n {
			return err // the server leaves out a command that is cut short, too
		}
		if words = append(words, word[:n]); len(words) == wanted && wanted > 1 {
			r.command(words, start)
		}
	}
}

func (r *redisReader) command(words [][]byte, offset int64) {
	switch strings.ToUpper(string(words[0])) {
	case "DEL", "UNLINK":
		for _, key := range words[1:] {
			r.write(key, offset, true, nil)
		}
	case "HSET", "HMSET":
		r.write(words[1], offset, false, func() Survivor { return hashRecord(words[2:]) })
	case "SET":
		r.write(words[1], offset, false, func() Survivor { return jsonRecord(words[min(2, len(words)-1)]) })
	case "JSON.SET":
		r.write(words[1], offset, false, func() Survivor { return jsonRecord(words[len(words)-1]) })
	default:
		r.write(words[1], offset, false, nil)
	}
}
