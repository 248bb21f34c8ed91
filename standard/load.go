package standard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wayaudit/wayaudit"
)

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
	return Read(name, func(name string) ([]byte, error) {
		file, err := fsys.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(io.LimitReader(file, maxFile+1))
	})
}

// Read is [LoadFS] with a function in the place of the file system, for a caller that keeps account of what is read.
func Read(name string, readFile func(name string) ([]byte, error)) (*Standard, error) {
	return read(name, readFile, nil)
}

// maxFile bounds the standard and each of its schemas, in bytes.
const maxFile = 2 << 20

// read lays changes, if there are any, over the file's own keys.
func read(name string, readFile func(string) ([]byte, error), changes []byte) (*Standard, error) {
	bounded := func(name string) ([]byte, error) {
		data, err := readFile(name)
		if len(data) > maxFile {
			return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, maxFile>>20)
		}
		return bytes.TrimPrefix(data, []byte("\uFEFF")), err
	}
	schema := func(name string) ([]byte, error) {
		data, err := bounded(name)
		if errors.Is(err, fs.ErrNotExist) {
			return wayaudit.Standard.ReadFile(name)
		}
		return data, err
	}
	data, err := bounded(name)
	if err != nil {
		return nil, err
	}
	var doc document
	if err = json.Unmarshal(data, &doc); err == nil && changes != nil {
		err = json.Unmarshal(changes, &doc)
	}
	if err != nil {
		return nil, err
	}
	s, err := doc.standard()
	if err != nil {
		return nil, err
	}
	s.Rules = s.edition().Rules
	if s.RecordSchema, err = schema("schemas/memory-item.schema.json"); err != nil {
		return nil, err
	}
	if s.TombstoneSchema, err = schema("schemas/deletion-marker.schema.json"); err != nil {
		return nil, err
	}
	return s, nil
}
