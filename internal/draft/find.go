// Package draft looks through a tree for evidence, and writes the first wayaudit.yaml.
//
// What is surely the system's evidence becomes a setting. What only may be
// becomes a comment, so that it cannot turn a sound repository red.
package draft

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Found is what a tree holds.
type Found struct {
	Exports, Before, Deleted, Stores, Logs, Catalogues []Item
	// Engram lists the Engram stores, which an audit finds by itself.
	Engram []string
	// Foreign holds the folders of test data and of other people's code that have scripts or stores in them.
	Foreign []string
	// Scripts counts the verification scripts, and Unreached lists those that no entry point surely runs.
	Scripts   int
	Unreached []string
}

// Item is one file or folder of evidence.
type Item struct {
	// Path is absolute.
	Path string
	// Note says what it is, and Doubt why it is left for the user to switch on.
	Note, Doubt string
	// Local is set if git ignores it, so that a fresh clone lacks it.
	Local bool
}

// Sure lists the paths of the items that are in no doubt.
func Sure(items []Item) (paths []string) {
	for _, item := range items {
		if item.Doubt == "" {
			paths = append(paths, item.Path)
		}
	}
	return paths
}

var (
	// foreignFolders hold no script of the project's own.
	foreignFolders = []string{"testdata", "fixtures", "__fixtures__", "vendor", "third_party", "node_modules", "site-packages"}
	// exampleFolders, like those, hold no evidence of the running system.
	exampleFolders = []string{".git", "test", "tests", "__tests__", "examples", "samples", "conformance", "docs", ".venv", "venv"}
)

// finder walks one tree.
type finder struct {
	Found
	ctx    context.Context
	tree   *tree.Tree
	repo   wiring.Repo
	ledger *evidence.Ledger
	// databases are the SQLite files that may hold the memories themselves.
	databases []string
}

// Find searches the tree. A file that cannot be read or recognised is no evidence, and no error.
func Find(ctx context.Context, t *tree.Tree) (*Found, error) {
	files, err := t.Files()
	if err != nil {
		return nil, err
	}
	f := &finder{ctx: ctx, tree: t, repo: wiring.Repo{FS: t.FS, Files: files}, ledger: evidence.NewLedger(ctx)}
	defer f.ledger.Close()
	f.Engram = append(engram.RootsAt(t.FS), engram.RootsAmong(t.FS, files)...)
	slices.Sort(f.Engram)
	scripts, err := f.repo.Scripts(wiring.Scope{})
	if err != nil {
		return nil, err
	}
	f.setAside(slices.Concat(f.Engram, scripts))
	f.Engram = slices.DeleteFunc(slices.Compact(f.Engram), func(root string) bool { return tree.MatchesAny(f.Foreign, root) })
	err = fs.WalkDir(t.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() && f.skips(name):
			return fs.SkipDir
		case entry.Type().IsRegular():
			f.file(name)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if len(Sure(f.Exports)) == 0 {
		for _, name := range f.databases {
			f.export(&f.Exports, name, "")
		}
	}
	return &f.Found, f.scripts()
}

func (f *finder) skips(dir string) bool {
	return slices.Contains(foreignFolders, path.Base(dir)) || slices.Contains(exampleFolders, path.Base(dir)) || slices.Contains(f.Engram, dir)
}

// add lists the evidence at name, which file led to.
func (f *finder) add(items *[]Item, name, file, note, doubt string) {
	item := Item{Path: path.Join(f.tree.Dir, name), Note: note, Doubt: doubt, Local: !f.repo.Has(file)}
	// A live store is ignored as a rule. Any other ignored file may be left over from a trial.
	if item.Local && doubt == "" && items != &f.Stores && !slices.Contains(f.databases, name) {
		item.Doubt = "git ignores it, so a fresh clone lacks it"
	}
	if !slices.ContainsFunc(*items, func(other Item) bool { return other.Path == item.Path }) {
		*items = append(*items, item)
	}
}

func (f *finder) file(name string) {
	lower := strings.ToLower(name)
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	switch ext := path.Ext(strings.TrimSuffix(lower, ".gz")); {
	case path.Base(name) == "PG_VERSION" && path.Base(path.Dir(path.Dir(name))) != "base":
		f.add(&f.Stores, path.Dir(name), name, "PostgreSQL", "it may hold more than the memories")
	case ext == ".faiss":
		f.add(&f.Stores, name, name, "FAISS", "")
	case ext == ".db" || ext == ".sqlite" || ext == ".sqlite3":
		f.database(name, mentions("mem", "history", "vector", "store", "qdrant"))
	case ext == ".log":
		f.log(name)
	case !slices.Contains([]string{".json", ".jsonl", ".ndjson", ".af", ".yaml", ".yml"}, ext):
	case mentions("handler", "catalog") && f.catalogue(name), ext == ".yaml" || ext == ".yml":
	case mentions("deleted") && f.deleted(name):
	case mentions("before"):
		f.export(&f.Before, name, "only if all that it has and the export lacks was deleted")
	case mentions("backup", ".old", "search"):
		f.export(&f.Exports, name, "by its name it is not the present state")
	case !f.export(&f.Exports, name, ""):
		f.log(name)
	}
}

// head returns the start of a file.
func (f *finder) head(name string) []byte {
	const size = 64 << 10
	file, err := f.tree.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(evidence.Text(file), size)) // what was read will do
	return head
}

func (f *finder) database(name string, namedAsMemory bool) {
	switch {
	case !bytes.HasPrefix(f.head(name), []byte(sqlitecopy.Magic)):
	case path.Base(name) == "chroma.sqlite3" && path.Dir(name) != ".":
		f.add(&f.Stores, path.Dir(name), name, "Chroma", "")
	case namedAsMemory || path.Base(name) == "chroma.sqlite3":
		f.add(&f.Stores, name, name, "SQLite", "")
		if strings.Contains(path.Base(name), "vector") {
			f.databases = append(f.databases, name)
		}
	default:
		f.add(&f.Stores, name, name, "SQLite", "it may not be the memory store")
	}
}

func (f *finder) log(name string) {
	head := f.head(name)
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	switch lines := !strings.HasSuffix(name, ".json"); {
	case lines && has("agent_id") && has("outcome") && has("timestamp"):
		f.add(&f.Logs, name, name, "audit log", "")
	case has("resourceSpans") || has("resourceLogs"):
		f.add(&f.Logs, name, name, "OTLP", "it may not be the memory system's audit log")
	case lines && strings.Contains(strings.ToLower(name), "log"):
		f.add(&f.Logs, name, name, "log", "it may not be the memory system's audit log")
	}
}

func (f *finder) deleted(name string) bool {
	if !bytes.Contains(f.head(name), []byte(`"deleted"`)) {
		return false
	}
	f.add(&f.Deleted, name, name, "deleted items", "it holds their text, so better keep it outside the tree and pass --deleted")
	return true
}

func (f *finder) export(items *[]Item, name, doubt string) bool {
	source, err := f.ledger.In("export", f.tree.FS, f.tree.Dir, name)
	if err != nil {
		return false
	}
	summary, err := export.Reader{}.Read(f.ctx, []evidence.Source{source})
	if err != nil || summary.Records+summary.Tombstones == 0 {
		return false
	}
	f.add(items, name, name, summary.Exports[0].Format.Name, doubt)
	return true
}

func (f *finder) catalogue(name string) bool {
	text, err := f.repo.Read(name)
	if err != nil {
		return false
	}
	if _, err := catalogue.Parse([]byte(text)); err != nil {
		return false
	}
	f.add(&f.Catalogues, name, name, "", "")
	return true
}

// setAside notes the foreign folders that hold any of the names.
func (f *finder) setAside(names []string) {
	for _, folder := range foreignFolders {
		if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(strings.Split(name, "/"), folder) }) {
			f.Foreign = append(f.Foreign, "**/"+folder)
		}
	}
}

func (f *finder) scripts() error {
	scope := wiring.Scope{Exclude: f.Foreign}
	upstream, err := f.repo.UpstreamStandalone()
	if err != nil {
		return err
	}
	for _, entry := range upstream {
		scope.Standalone = append(scope.Standalone, entry.Script)
	}
	graph, err := f.repo.Trace(f.ctx, scope)
	if err != nil {
		return err
	}
	f.Scripts = len(graph.Scripts)
	for _, script := range graph.Scripts {
		if !script.Live() {
			f.Unreached = append(f.Unreached, script.Path)
		}
	}
	return nil
}
