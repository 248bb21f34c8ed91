package wiring

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Repo is the audited tree.
type Repo struct {
	FS fs.FS
	// Files lists the project's files in lexical order.
	Files []string
}

// Has reports whether the project has a file of this name.
func (r Repo) Has(name string) bool {
	_, found := slices.BinarySearch(r.Files, name)
	return found
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read returns a file's text, as UTF-8 with plain line feeds.
func (r Repo) Read(name string) (string, error) {
	file, err := r.FS.Open(name)
	if err != nil {
		return "", fmt.Errorf("read the repository: %w", err)
	}
	defer file.Close()
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	n, err := buffer.ReadFrom(io.LimitReader(file, maxParsed))
	text := buffer.Bytes()
	if err == nil && (n == maxParsed || n > 0 && text[0] >= utf8.RuneSelf) { // it is large, or may start with a byte order mark
		text, err = evidence.ReadAll(evidence.Text(io.MultiReader(buffer, file)))
	}
	if err != nil {
		return "", fmt.Errorf("read %s: %w", name, err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}

// below lists the files whose names start with prefix.
func (r Repo) below(prefix string) []string {
	from, _ := slices.BinarySearch(r.Files, prefix)
	to, _ := slices.BinarySearch(r.Files, prefix+"\xff")
	return r.Files[from:to]
}
