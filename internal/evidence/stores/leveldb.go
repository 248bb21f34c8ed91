package stores

import (
	"encoding/binary"
	"io"
	"path"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// LevelDB is the medium of its tables and its logs.
const LevelDB residue.Medium = "LevelDB"

var levelDB = system{
	layouts: []residue.Layout{
		{Medium: LevelDB, Format: "leveldb", Named: isLevelTable, Blocks: []*codec.Block{&codec.LevelDB}, Keeps: both},
		{Medium: LevelDB, Format: "leveldb-log", Named: isLevelLog, Starts: startsLevelLog, Keeps: both},
	},
	read: func(s *Stores) reader {
		stores := folders{}
		return reader{
			file: func(f file, head []byte) error {
				if isLevelTable(f.name) || isLevelLog(f.name) && startsLevelLog(head) {
					stores[path.Dir(f.path)] = append(stores[path.Dir(f.path)], f)
				}
				return nil
			},
			finish: func() { stores.each(s.inspectLevels) },
		}
	},
}

const serialNumber = "[0-9][0-9][0-9][0-9][0-9][0-9]*"

func isLevelTable(name string) bool { return named(serialNumber+".ldb", serialNumber+".sst")(name) }
func isLevelLog(name string) bool   { return named(serialNumber + ".log")(name) }

// The kinds of a log's record: all of a batch of writes, or a part.
const wholeBatch, firstPart, lastPart = 1, 2, 4

func startsLevelLog(head []byte) bool {
	return len(head) > 6 && (head[6] == wholeBatch || head[6] == firstPart)
}

func (s *Stores) inspectLevels(files []file) {
	s.recognise(string(LevelDB))
	s.inspectWrites(func(visit func(write)) bool {
		whole := true
		for _, f := range files {
			read := tableWrites
			if isLevelLog(f.name) {
				read = logWrites
			}
			whole = s.decode(f, func(r *io.SectionReader, out *codec.Output) error {
				return read(r, out, func(key, value []byte, order uint64, deletes bool, offset int64) {
					w := write{key: string(key), order: order + 1, deletes: deletes, file: f, offset: offset}
					if !deletes {
						w.record = func() Survivor { return jsonRecord(value) }
					}
					visit(w)
				})
			}) && whole
		}
		return whole
	}, LevelDB, "LevelDB marks the key as deleted and keeps the value")
}

type levelVisitor func(key, value []byte, order uint64, deletes bool, offset int64)

func tableWrites(r *io.SectionReader, out *codec.Output, visit levelVisitor) error {
	out.Part = func(p codec.Part) {
		codec.LevelDBEntries(p.Data, func(key, value []byte) {
			// A key ends in the number of its write, over a byte that is zero for a delete.
			if end := len(key) - 8; end >= 0 {
				visit(key[:end], value, binary.LittleEndian.Uint64(key[end:])>>8, key[end] == 0, p.Start)
			}
		})
	}
	return codec.LevelDB.Read(r, out)
}

func logWrites(r *io.SectionReader, _ *codec.Output, visit levelVisitor) error {
	const blockSize, headerSize = 32 << 10, 7
	var batch []byte
	var start int64
	block := make([]byte, blockSize)
	for offset := int64(0); offset < r.Size(); offset += blockSize {
		n, _ := r.ReadAt(block, offset) // the scan reports what cannot be read
		for c := (document.Cursor{Rest: block[:n]}); len(c.Rest) >= headerSize && len(batch) < evidence.MaxDocument; {
			at := offset + int64(n-len(c.Rest))
			_, size, kind := c.Take(4), c.Little(2), c.Byte()
			if kind == wholeBatch || kind == firstPart {
				batch, start = batch[:0], at
			}
			if batch = append(batch, c.Take(size)...); c.Err != nil || kind != wholeBatch && kind != lastPart {
				continue
			}
			if err := batchWrites(batch, start, visit); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return nil
}

func batchWrites(batch []byte, offset int64, visit levelVisitor) error {
	c := document.Cursor{Rest: batch}
	order, _ := c.Little(8), c.Take(4)
	for ; len(c.Rest) > 0; order++ {
		var value []byte
		kind, key := c.Byte(), c.Take(c.Varint())
		if kind == 1 {
			value = c.Take(c.Varint())
		} else if kind != 0 {
			c.Fail() // one of RocksDB's
		}
		if c.Err == nil {
			visit(key, value, order, kind == 0, offset)
		}
	}
	return c.Err
}
