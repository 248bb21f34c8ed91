package standard

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/wayaudit/wayaudit"
)

// Embedded returns the standard built into the program. Callers must not change it.
func Embedded() *Standard { return embedded() }

var embedded = sync.OnceValue(func() *Standard {
	s, err := LoadFS(wayaudit.Standard, "maqs-way-standard.json")
	if err != nil {
		panic("the embedded standard is broken: " + err.Error())
	}
	return s
})

// Load reads a maqs-way-standard.json from disk, as [LoadFS] does.
func Load(path string) (*Standard, error) {
	s, err := LoadFS(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("read standard %s: %w", path, err)
	}
	return s, nil
}

// LoadFS reads the standard from the named file. The schemas come from the
// folder schemas in fsys, or are the embedded ones where it has none.
func LoadFS(fsys fs.FS, name string) (*Standard, error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, err
	}
	var doc document
	if err := json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\uFEFF")), &doc); err != nil {
		return nil, err
	}
	s, err := doc.standard()
	if err != nil {
		return nil, err
	}
	if s.RecordSchema, err = readSchema(fsys, "schemas/memory-item.schema.json"); err != nil {
		return nil, err
	}
	if s.TombstoneSchema, err = readSchema(fsys, "schemas/deletion-marker.schema.json"); err != nil {
		return nil, err
	}
	return s, nil
}

func readSchema(fsys fs.FS, name string) ([]byte, error) {
	data, err := readFile(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return wayaudit.Standard.ReadFile(name)
	}
	return data, err
}

// maxFile bounds the standard and each of its schemas, in bytes.
const maxFile = 2 << 20

func readFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if len(data) > maxFile {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, maxFile>>20)
	}
	return data, err
}

// Label names the release as reports do, such as "MAQS 1.9 + Way 0.3".
// The core's number follows the standard's text, which its JSON lags behind.
func (s *Standard) Label() string {
	way := s.Version
	if strings.Count(way, ".") == 2 {
		way = strings.TrimSuffix(way, ".0")
	}
	core := "1.9"
	if strings.HasPrefix(way, "0.4") {
		core = "1.10"
	}
	return "MAQS " + core + " + Way " + way
}
