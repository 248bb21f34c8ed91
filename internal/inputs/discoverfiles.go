package inputs

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// FoundKind is the kind of evidence that the report gives to discovered files.
const FoundKind = "found"

// Discovery is the Markdown and SQLite memory in the tree that nobody named. Names are the tree's.
type Discovery struct {
	// Looked is set once a tree was searched.
	Looked bool
	// Read lists what is audited, and Left what lies in a folder of tests, fixtures or other people's code.
	Read, Left []string
	// InGit lists the databases and exports of memories that git tracks or, under --staged, is about to.
	InGit []string
}

// otherPeoples names the folders whose memory is test data, or another project's.
var otherPeoples = strings.Fields(`test tests __tests__ testdata test-data test_data fixture fixtures __fixtures__ e2e
	example examples sample samples node_modules vendor third_party .venv venv site-packages`)

// discoverFiles sorts the tree's files, but for those of Engram's stores. Only a file whose name suggests memory is opened.
func (in *Set) discoverFiles(ctx context.Context, names, engramRoots []string) error {
	found, folder := Discovery{Looked: true}, notes.NewFolder(in.Tree.FS, filepath.Base(in.Tree.Dir))
	tracked, err := in.Tree.Tracked()
	if err != nil {
		return err
	}
	isNew := in.Tree.Changed()
	for _, name := range names {
		var readable, people bool
		switch ext := strings.ToLower(path.Ext(name)); {
		case notes.IsMarkdown(name):
			_, readable = folder.Role(name)
			readable = readable && in.isRegular(name, folder)
		case slices.Contains([]string{".db", ".sqlite", ".sqlite3", ".db3"}, ext) && (!in.Tree.Staged || isNew(name)):
			readable, people = export.SniffDatabase(ctx, in.Tree.FS, name)
		case slices.Contains([]string{".json", ".jsonl", ".ndjson", ".af", ".csv"}, ext) && in.Tree.Staged && isNew(name):
			readable = export.Recognises(in.Tree.FS, name)
			people = readable
		}
		isIn := func(root string) bool { return root == "." || strings.HasPrefix(name, root+"/") }
		switch {
		case !readable && !people || slices.ContainsFunc(engramRoots, isIn) || in.isNamed(name):
			continue
		case tree.MatchesAny(in.Config.Exclude, name) || slices.ContainsFunc(strings.Split(path.Dir(name), "/"), isOtherPeoples):
			found.Left = append(found.Left, name)
			continue
		case readable:
			found.Read = append(found.Read, name)
		}
		if people && slices.Contains(tracked, name) {
			found.InGit = append(found.InGit, name)
		}
		if err := in.refuseOverwrite(FoundKind, name, filepath.Join(in.Tree.Dir, name)); err != nil {
			return err
		}
	}
	in.Discovered = found
	return ctx.Err()
}

func isOtherPeoples(folder string) bool {
	return slices.Contains(otherPeoples, strings.ToLower(folder))
}

// isRegular leaves out a link that leads nowhere in the tree, and one to a file that is read under its own name.
func (in *Set) isRegular(name string, folder *notes.Folder) bool {
	target, err := fs.ReadLink(in.Tree.FS, name)
	if err != nil {
		return folder.Has(name)
	}
	_, readAnyway := folder.Role(path.Join(path.Dir(name), filepath.ToSlash(target)))
	return !readAnyway && folder.Has(name)
}

// isNamed reports whether a file of the tree is an export that the user named, or lies in one.
func (in *Set) isNamed(name string) bool {
	return slices.ContainsFunc(slices.Concat(in.Exports, in.Before), func(s evidence.Source) bool {
		dir, file := "/"+s.Path, "/"+name
		if s.OnDisk != "" {
			dir, file = tree.Resolve(s.OnDisk), filepath.Join(in.Tree.Dir, name)
		}
		_, inside := tree.Within(dir, file)
		return inside
	})
}

// OfDiscovered returns inputs whose only evidence is the discovered memory, or nil if there is none.
func (in *Set) OfDiscovered() (*Set, error) {
	if len(in.Discovered.Read) == 0 {
		return nil, nil
	}
	source, err := in.ledger.In(FoundKind, in.Tree.FS, in.Tree.Dir, ".")
	source.Only = in.Discovered.Read
	return &Set{
		Options: in.Options, Snapshot: in.Snapshot, Volatile: in.Volatile, Standard: in.Standard, Config: new(config.Config),
		Exports: []evidence.Source{source}, ledger: in.ledger,
	}, err
}
