package stores

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

const mcpSystem = "the MCP memory server"

var mcp = system{
	layouts: []residue.Layout{{Named: func(name string) bool { return path.Ext(name) != ".tmp" }, Starts: isGraph, Keeps: textOnly}},
	read:    func(s *Stores) reader { return reader{file: s.inspectGraph} },
}

func isGraph(head []byte) bool { return starts(`{"type":"entity"`)(head) }

func (s *Stores) inspectGraph(f file, head []byte) error {
	if IsMCPLeftover(f.name) {
		return s.inspectLeftover(f)
	}
	if isGraph(head) {
		s.recognise(mcpSystem)
		s.survivors = append(s.survivors, func(yield func(Survivor)) {
			s.failed(f, observations(f, func(o observation, _ int) {
				yield(Survivor{Item: residue.Item{Text: o.text}, Owner: o.entity, Path: f.path})
			}))
		})
	}
	return nil
}

// IsMCPLeftover reports whether name is <store>.<32 hex digits>.tmp, which the server renames over its store.
func IsMCPLeftover(name string) bool {
	stem, ok := strings.CutSuffix(name, ".tmp")
	random := path.Ext(stem)
	return ok && len(random) == 33 && strings.Trim(random[1:], "0123456789abcdef") == ""
}

// observation is one text of an entity.
type observation struct{ entity, text string }

// observations hands yield the observations of a graph file. Of one that is cut
// short it yields what is there, since a leftover file usually is.
func observations(f file, yield func(o observation, offset int)) error {
	return f.read(func(r io.Reader) error {
		data, err := evidence.ReadAll(r)
		offset := 0
		for line := range bytes.Lines(data) {
			var entity struct {
				Name         string   `json:"name"`
				Observations []string `json:"observations"`
			}
			// The cut may fall in a string, in an escape (at most five bytes of one) or between values.
			for cut, parsed := 0, json.Unmarshal(line, &entity) == nil; cut < min(6, len(line)) && !parsed; cut++ {
				for _, end := range []string{`"]}`, `]}`} {
					parsed = parsed || json.Unmarshal([]byte(string(line[:len(line)-cut])+end), &entity) == nil
				}
			}
			for _, text := range entity.Observations {
				yield(observation{entity.Name, text}, offset)
			}
			offset += len(line)
		}
		return err
	})
}

// inspectLeftover finds what a temporary file has and the store beside it has not.
func (s *Stores) inspectLeftover(f file) error {
	stem := strings.TrimSuffix(f.name, ".tmp")
	live := map[string][]string{}
	err := observations(file{fsys: f.fsys, name: strings.TrimSuffix(stem, path.Ext(stem))}, func(o observation, _ int) {
		live[o.entity] = append(live[o.entity], o.text)
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	remnant := func(id string, offset int) Remnant {
		return Remnant{Item: residue.Item{ID: id}, Kinds: []residue.Kind{residue.Text}, Path: f.path, Offset: int64(offset), Medium: residue.Temporary}
	}
	var entities []Remnant
	gone, total := map[string]int{}, 0
	err = observations(f, func(o observation, offset int) {
		total++
		for _, text := range live[o.entity] {
			if strings.HasPrefix(text, strings.TrimRight(o.text, "\uFFFD")) {
				return
			}
		}
		if gone[o.entity]++; gone[o.entity] == 1 {
			entities = append(entities, remnant(o.entity, offset))
		}
	})
	for i, entity := range entities {
		entities[i].Shown = fmt.Sprintf("a temporary file of the MCP server has %d of this entity's observations that the store no longer has", gone[entity.ID])
	}
	if len(entities) == 0 && total > 0 {
		copied := remnant(path.Base(f.name), 0)
		copied.Shown, copied.Suspect = "a temporary file of the MCP server copies live memories, and will keep them once they are deleted", true
		entities = append(entities, copied)
	}
	if total > 0 {
		s.recognise(mcpSystem)
	}
	s.Remnants = append(s.Remnants, entities...)
	return err
}
