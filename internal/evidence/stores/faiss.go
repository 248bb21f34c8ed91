package stores

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// The media of FAISS: the index, and the file in which Python mem0 keeps the texts that go with it.
const (
	FAISS         residue.Medium = "FAISS"
	FAISSDocstore residue.Medium = "FAISS docstore"
)

var faiss = system{
	layouts: []residue.Layout{
		{Medium: FAISS, Format: "faiss", Starts: keepsFloats, Keeps: []residue.Kind{residue.Vector}},
		{Medium: FAISS, Format: "faiss", Starts: isFAISS, Undecoded: codec.Quantised},
		{Medium: FAISS, Format: "faiss", Named: named("*.faiss"), Starts: starts("IB"), Undecoded: codec.Quantised},
		{Medium: FAISSDocstore, Named: named("*.pkl"), Starts: isPickledDocstore, Keeps: textOnly},
		{Medium: FAISSDocstore, Named: named("*.json"), Starts: isJSONDocstore, Keeps: textOnly},
	},
	read: func(s *Stores) reader {
		return reader{file: func(f file, head []byte) error {
			if isFAISS(head) {
				s.inspectFAISS(f, head)
			}
			return nil
		}}
	},
}

// faissHeader is the size of what every index starts with: its type, dimension and count, two constants, a flag and the metric.
const faissHeader = 37

func isFAISS(head []byte) bool {
	const constant = 1 << 20
	le := binary.LittleEndian
	return len(head) >= faissHeader && head[0] == 'I' && le.Uint64(head[16:]) == constant && le.Uint64(head[24:]) == constant
}

func isFlat(head []byte) bool { return starts("IxF2", "IxFI", "IxFl")(head) }

// keepsFloats reports whether an index has its vectors as they were given, also if it is wrapped in a map of ids.
func keepsFloats(head []byte) bool {
	if isFAISS(head) && starts("IxMp", "IxM2")(head) {
		head = head[faissHeader:]
	}
	return isFAISS(head) && (isFlat(head) || starts("IHNf", "IwFl")(head))
}

// isPickledDocstore goes by the keys of mem0's payloads, or by its two maps being empty.
func isPickledDocstore(head []byte) bool {
	return starts("\x80\x04", "\x80\x05")(head) && (strings.Contains(string(head), "\x8c\x04hash") || strings.HasSuffix(string(head), "}\x94}\x94\x86\x94."))
}

func isJSONDocstore(head []byte) bool {
	return strings.HasPrefix(strings.TrimLeft(string(head), "{ \t\r\n"), `"docstore"`)
}

// docstore is mem0's memories by id, and the id at each position of the index.
type docstore struct {
	records   map[string]Survivor
	positions map[int]string
}

// readDocstore returns nil for a file that is missing, too large or another program's.
func readDocstore(f file) (d *docstore) {
	_ = f.read(func(r io.Reader) error { // the scan reports what cannot be read
		data, err := evidence.ReadAll(r)
		read := &docstore{map[string]Survivor{}, map[int]string{}}
		if isJSONDocstore(data[:min(len(data), headSize)]) && read.fromJSON(data) || isPickledDocstore(data[:min(len(data), headSize)]) && read.fromPickle(data) {
			d = read
		}
		return err
	})
	return d
}

func (d *docstore) fromJSON(data []byte) bool {
	var saved struct {
		Docstore  map[string]json.RawMessage `json:"docstore"`
		Positions map[int]string             `json:"index_to_id"`
	}
	if json.Unmarshal(data, &saved) != nil || saved.Positions == nil {
		return false
	}
	for id, payload := range saved.Docstore {
		d.records[id] = jsonRecord(payload)
	}
	d.positions = saved.Positions
	return true
}

func (d *docstore) fromPickle(data []byte) bool {
	saved, err := document.Pickle(data)
	for i, id := range saved.At(0).Keys() {
		d.records[id.Text] = documentRecord(saved.At(0).At(i))
	}
	for i, position := range saved.At(1).Keys() {
		d.positions[position.Int()] = saved.At(1).At(i).Text
	}
	// LangChain writes a pair too, whose first is an object with this one member.
	_, isLangChain := d.records["_dict"]
	return err == nil && len(saved.Items()) == 2 && !isLangChain
}

func (s *Stores) inspectFAISS(index file, head []byte) {
	beside := func(extension string) file {
		with := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) + extension }
		return file{index.fsys, with(index.name), with(index.path)}
	}
	// Later releases write JSON, and leave the pickle of an earlier one where it is.
	f, old := beside(".json"), beside(".pkl")
	d, stale := readDocstore(f), readDocstore(old)
	if d == nil {
		f, d, stale = old, stale, nil
	}
	if d == nil {
		return
	}
	s.recognise(mem0System)
	for id := range d.records {
		s.Live.add(id)
	}
	if stale != nil {
		for _, id := range slices.Sorted(maps.Keys(stale.records)) {
			if record := stale.records[id]; !s.Live.Has(id) {
				record.ID, record.Path = id, old.path
				s.kept(record, -1, FAISSDocstore, "the file that mem0 wrote before an upgrade keeps the memory, which the store no longer has")
			}
		}
	}
	s.survivors = append(s.survivors, func(yield func(Survivor)) {
		for _, id := range slices.Sorted(maps.Keys(d.records)) {
			live := d.records[id]
			live.ID, live.Path = id, f.path
			yield(live)
		}
	})
	if isFlat(head) {
		s.inspectFlatIndex(index, head, d)
	}
}

// inspectFlatIndex finds the positions that no memory has.
func (s *Stores) inspectFlatIndex(index file, head []byte, d *docstore) {
	const start = faissHeader + 8
	size, count := 4*int64(binary.LittleEndian.Uint32(head[4:])), binary.LittleEndian.Uint64(head[8:])
	s.KeepsVectors = true
	// A release that leaves vectors behind also gives their positions to later memories, so only an index without any shows whose each is.
	if count == uint64(len(d.positions)) && len(d.positions) == len(d.records) && size <= 1<<20 {
		s.survivors = append(s.survivors, func(yield func(Survivor)) {
			s.failed(index, index.at(func(r *io.SectionReader) error {
				data, live := make([]byte, size), Survivor{Path: index.path, Current: true}
				for i := range len(d.positions) {
					if _, err := r.ReadAt(data, start+int64(i)*size); err != nil {
						return err
					}
					live.ID, live.Owner, live.Vector = d.positions[i], d.records[d.positions[i]].Owner, decodeFloats(live.Vector, data)
					yield(live)
				}
				return nil
			}))
		})
	}
	s.failed(index, index.at(func(r *io.SectionReader) error {
		for i := int64(0); uint64(i) < count && size > 0 && start+(i+1)*size <= r.Size(); i++ {
			if _, isLive := d.records[d.positions[int(i)]]; !isLive {
				s.Remnants = append(s.Remnants, Remnant{
					Item: residue.Item{ID: fmt.Sprintf("FAISS position %d", i)}, Kinds: []residue.Kind{residue.Vector}, Path: index.path,
					Offset: start + i*size, Medium: FAISS, Shown: "the index keeps a vector that belongs to none of mem0's memories",
				})
			}
		}
		return nil
	}))
}
