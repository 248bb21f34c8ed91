package declaration

import (
	"errors"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Taxonomy is the list of memory layers that a system declares.
type Taxonomy struct {
	Path   string
	Layers []string
}

// Layers reads a file in the format of LayersFile.
func Layers(path string, text []byte) (*Taxonomy, error) {
	doc, err := jsontree.Parse(string(text))
	if err != nil {
		return nil, err
	}
	if doc.Kind() != jsontree.Object {
		return nil, errors.New("not an object with a list of layers")
	}
	t := &Taxonomy{Path: path}
	for layer := range doc.Get("layers").Elements() {
		t.Layers = append(t.Layers, layer.Scalar())
	}
	return t, nil
}
