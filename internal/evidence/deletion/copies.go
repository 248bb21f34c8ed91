package deletion

import (
	"bytes"
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Copy is what one source beside the stores holds: an export, a log, a backup or a restore.
type Copy struct {
	// Kind is that of the source.
	Kind string
	*residue.Result
}

// searchCopies scans the evidence that is no store.
func (g *Gatherer) searchCopies(ctx context.Context, scanner *residue.Scanner) error {
	f := &g.facts
	// What LOGICAL has found in the export need not be said twice.
	told := map[int]bool{}
	for _, left := range f.Leftovers {
		told[left.Item] = left.Relation != LiveInStore || told[left.Item]
	}
	for i, source := range slices.Concat(g.Exports, g.Copies) {
		isExport := i < len(g.Exports)
		if source.IsPipe() || isExport && isOwnStore(source) && g.liesInStore(source) {
			continue
		}
		result, err := scanner.Scan(ctx, source)
		if err != nil {
			return err
		}
		if isExport {
			// Only the store says that a Shown item is deleted, and the export may be older than the store.
			result.Hits = slices.DeleteFunc(result.Hits, func(h residue.Hit) bool { return told[h.Item] || f.Items[h.Item].Origin == Shown })
			result.Marks = slices.DeleteFunc(result.Marks, g.isOfListing)
		}
		f.Copies = append(f.Copies, Copy{source.Kind, result})
	}
	return nil
}

// isOfListing reports whether a mark in an export is one of the person's records, or only says whose listing was asked for.
func (g *Gatherer) isOfListing(m residue.Mark) bool {
	subject, _ := g.facts.Marked(m)
	return len(m.Encodings) == 0 || subject != nil && g.facts.Records == 0 ||
		slices.ContainsFunc(g.facts.Holdings, func(h Holding) bool { return h.Path == m.Path })
}

func (g *Gatherer) liesInStore(source evidence.Source) bool {
	return slices.ContainsFunc(g.Store, func(store evidence.Source) bool {
		if store.OnDisk == "" || source.OnDisk == "" {
			return store.Path == source.Path || store.Path == path.Dir(source.Path)
		}
		_, inside := tree.Within(tree.Resolve(store.OnDisk), tree.Resolve(source.OnDisk))
		return inside
	})
}

// isOwnStore reports whether an export is the very files in which its system
// keeps memories: a database, Markdown, or the MCP server's graph.
func isOwnStore(source evidence.Source) bool {
	if !source.IsDir() && !isRegular(source) {
		return false
	}
	files, _ := source.Files() // the export pass has reported what cannot be listed
	return slices.ContainsFunc(files, func(file evidence.File) bool {
		var head bytes.Buffer
		copyTo(&head, source.FS, file.Name, 32)
		return notes.IsMarkdown(file.Name) || sqlitefile.Is(head.Bytes()) ||
			bytes.HasPrefix(head.Bytes(), []byte(`{"type":"entity"`)) || bytes.HasPrefix(head.Bytes(), []byte(`{"type":"relation"`))
	})
}

func isRegular(source evidence.Source) bool {
	if source.FS == nil {
		return false
	}
	info, err := fs.Stat(source.FS, source.Name)
	return err == nil && info.Mode().IsRegular()
}

// copyTo copies what can be read of a file's first so many bytes.
func copyTo(w io.Writer, fsys fs.FS, name string, size int64) {
	if file, err := fsys.Open(name); err == nil {
		defer file.Close()
		_, _ = io.CopyN(w, file, size)
	}
}

// listings returns the test for a store file that is an export, byte for byte.
// A survivor in such a file would pass for a sign that the store was searched.
func (g *Gatherer) listings() func(evidence.Source, evidence.File) bool {
	type file struct {
		fsys fs.FS
		name string
	}
	digest := func(f file, size int64) string {
		h := sha256.New()
		copyTo(h, f.fsys, f.name, size)
		return string(h.Sum(nil))
	}
	bySize := map[int64][]file{}
	for _, source := range g.Exports {
		if source.FS == nil || isOwnStore(source) {
			continue
		}
		files, _ := source.Files()
		for _, f := range files {
			if info, err := fs.Stat(source.FS, f.Name); err == nil && info.Size() > 0 {
				bySize[info.Size()] = append(bySize[info.Size()], file{source.FS, f.Name})
			}
		}
	}
	digests := map[string]bool{}
	hashed := map[int64]bool{}
	return func(source evidence.Source, f evidence.File) bool {
		if source.FS == nil || len(bySize) == 0 {
			return false
		}
		info, err := fs.Stat(source.FS, f.Name)
		if err != nil || !info.Mode().IsRegular() || bySize[info.Size()] == nil {
			return false
		}
		size := info.Size()
		if !hashed[size] {
			for _, export := range bySize[size] {
				digests[digest(export, size)] = true
			}
		}
		hashed[size] = true
		same := digests[digest(file{source.FS, f.Name}, size)]
		if same {
			g.facts.Listings = append(g.facts.Listings, f.Path)
		}
		return same
	}
}
