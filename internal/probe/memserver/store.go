package memserver

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// The store is a journal with one line for each change, so a change is whole
// or absent. The vector file is derived from it, and is there to be scanned.
const journalFile, vectorFile, runningFile = "journal.jsonl", "vectors.bin", "running"

// memory is one record. Its JSON is also what an export gives.
type memory struct {
	protocol.Known
	Scope      string   `json:"scope"`
	Key        string   `json:"key,omitempty"`
	ValidAt    string   `json:"valid_at,omitempty"`
	ExpiresAt  string   `json:"expires_at,omitempty"`
	VisibleTo  []string `json:"visible_to,omitempty"`
	Superseded bool     `json:"superseded,omitempty"`
	Schema     int      `json:"schema,omitempty"`

	// vector is nil for a memory that is not indexed.
	vector []float32
}

type state struct {
	// memories is in order of writing. A memory is replaced, never changed.
	memories []*memory
	members  map[string]bool
	// serial numbers the memories; embedded is the dimension that they were indexed with.
	serial, embedded int
}

// change is one line of the journal.
type change struct {
	Put      []*memory       `json:"put,omitempty"`
	Remove   string          `json:"remove,omitempty"`
	Members  map[string]bool `json:"members,omitempty"`
	Serial   int             `json:"serial"`
	Embedded int             `json:"embedded"`
}

func (s *server) path(name string) string { return filepath.Join(s.dir, name) }

// open replays the journal, dropping a last line that a crash cut short.
func (s *server) open() error {
	s.members, s.embedded = map[string]bool{}, s.dimension
	if s.has(Ephemeral) {
		return nil
	}
	journal, err := os.ReadFile(s.path(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	lines := slices.Collect(bytes.Lines(journal[:bytes.LastIndexByte(journal, '\n')+1]))
	_, err = os.Stat(s.path(runningFile))
	crashed := err == nil
	if crashed && s.has(LateCommit) {
		lines = lines[:max(0, len(lines)-2)]
	}
	for _, line := range lines {
		var c change
		if err := json.Unmarshal(line, &c); err != nil {
			return err
		}
		s.apply(c)
	}
	if crashed && s.has(LateIndex) {
		for _, m := range s.memories {
			m.vector = nil
		}
	}
	if s.embedded != s.dimension && s.has(RefuseDimension) {
		return errors.New("the store was indexed with another embedder")
	}
	return errors.Join(s.replace(journalFile, bytes.Join(lines, nil)), os.WriteFile(s.path(runningFile), nil, 0o600))
}

func (s *server) close() error { return os.RemoveAll(s.path(runningFile)) }

func (s *server) commit(c change) error {
	c.Serial, c.Embedded = s.serial, s.embedded
	line, err := json.Marshal(c)
	if err == nil {
		err = s.append(journalFile, append(line, '\n'))
	}
	if err != nil {
		return err
	}
	s.apply(c)
	return s.append(vectorFile, vectorBytes(c.Put))
}

func (s *server) apply(c change) {
	s.serial, s.embedded = c.Serial, c.Embedded
	maps.Copy(s.members, c.Members)
	s.memories = slices.DeleteFunc(s.memories, func(m *memory) bool {
		return m.ID == c.Remove || slices.ContainsFunc(c.Put, func(put *memory) bool { return put.ID == m.ID })
	})
	for _, m := range c.Put {
		m.vector = embed(m.Text, s.embedded)
		s.memories = append(s.memories, m)
	}
}

// compact rewrites the files from what is live.
func (s *server) compact() error {
	if s.has(EvictFresh) {
		for i, m := range slices.Backward(s.memories) {
			if m.ValidAt != "" {
				s.memories = slices.Delete(s.memories, i, i+1)
				break
			}
		}
	}
	line, err := json.Marshal(change{Put: s.memories, Members: s.members, Serial: s.serial, Embedded: s.embedded})
	if err == nil && !s.has(KeepVectors) {
		err = s.replace(vectorFile, vectorBytes(s.memories))
	}
	if err != nil {
		return err
	}
	return s.replace(journalFile, append(line, '\n'))
}

func vectorBytes(memories []*memory) (data []byte) {
	for _, m := range memories {
		data, _ = binary.Append(data, binary.LittleEndian, m.vector) // float32 has a fixed size
	}
	return data
}

func (s *server) append(name string, data []byte) error {
	file, err := os.OpenFile(s.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (s *server) replace(name string, data []byte) error {
	if err := os.WriteFile(s.path(name+".new"), data, 0o600); err != nil {
		return err
	}
	return os.Rename(s.path(name+".new"), s.path(name))
}
