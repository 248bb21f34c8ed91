package canon

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// The files of the standard's repository that more than one part reads.
const (
	standardFile     = "maqs-way-standard.json"
	specFile         = "SPEC.md"
	manifestFile     = "conformance/manifest.json"
	specManifestFile = "schemas/spec-manifest.json"
	writeItemsFile   = "schemas/b_write_integrity.json"
	classItemsFile   = "schemas/c8_classes.json"
)

// IsRoot reports whether dir looks like the top of the standard's repository.
func IsRoot(dir string) bool {
	return slices.ContainsFunc([]string{standardFile, manifestFile}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

type value = jsontree.Value

// document is a JSON file, or why it could not be read.
type document struct {
	value
	err error
}

func readText(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	var text []byte
	if err == nil {
		defer file.Close()
		text, err = evidence.ReadAll(file)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("no such file")
	} else if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err == nil && !utf8.Valid(text) {
		err = errors.New("not UTF-8")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

func readJSON(fsys fs.FS, name string) (value, error) {
	text, err := readText(fsys, name)
	if err != nil {
		return value{}, err
	}
	if bytes.HasPrefix(text, []byte("\uFEFF")) {
		return value{}, fmt.Errorf("%s: starts with a byte-order mark, which maqs_way_audit.py refuses; save it without one", name)
	}
	v, err := jsontree.Parse(string(text))
	bad, failed := errors.AsType[*jsontree.Error](err)
	if failed && bad.Problem == jsontree.DuplicateKey {
		if v, err = lastKeyWins(text); err == nil {
			return v, nil
		}
	}
	if failed {
		return value{}, fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(text[:bad.Offset], []byte{'\n'}), bad)
	}
	return v, nil
}

func lastKeyWins(text []byte) (value, error) {
	var decoded any
	if err := json.Unmarshal(text, &decoded); err != nil {
		return value{}, err
	}
	return encode(decoded)
}

func encode(decoded any) (value, error) {
	text, err := json.Marshal(decoded)
	if err != nil {
		return value{}, err
	}
	return jsontree.Parse(string(text))
}

// json reads a file once.
func (a *audit) json(name string) (value, error) {
	doc, read := a.files[name]
	if !read {
		doc.value, doc.err = readJSON(a.tree, name)
		a.files[name] = doc
	}
	return doc.value, doc.err
}

// object reads a file that must hold an object, and otherwise records a fault.
func (a *audit) object(s *section, name string) (value, bool) {
	v, err := a.json(name)
	if err != nil {
		s.faultf("%v", err)
	} else if v.Kind() != jsontree.Object {
		s.faultf("%s: must hold a JSON object", name)
	}
	return v, v.Kind() == jsontree.Object
}

// list reads a file that must hold an array of objects, and otherwise records a fault.
func (a *audit) list(s *section, name string) ([]value, bool) {
	v, err := a.json(name)
	if err != nil {
		s.faultf("%v", err)
		return nil, false
	}
	return objects(s, name, v)
}

func objects(s *section, where string, v value) ([]value, bool) {
	list := slices.Collect(v.Elements())
	if v.Kind() != jsontree.Array || slices.ContainsFunc(list, func(e value) bool { return e.Kind() != jsontree.Object }) {
		s.faultf("%s: must be an array of objects", where)
		return nil, false
	}
	return list, true
}

func (a *audit) exists(name string) bool {
	_, err := fs.Stat(a.tree, name)
	return err == nil
}

func (a *audit) isFile(name string) bool {
	info, err := fs.Stat(a.tree, name)
	return err == nil && info.Mode().IsRegular()
}

// label spells an id of any type.
func label(v value) string {
	if v.Kind() == jsontree.String {
		return v.Str()
	}
	if !v.IsSet() {
		return "(no id)"
	}
	return v.Raw()
}
