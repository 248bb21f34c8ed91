package tree

import (
	"bytes"
	"crypto/sha1" //nolint:gosec // git's own name for the content
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// node is a file or folder in the index or in a commit. Its content is read
// when first asked for.
type node struct {
	store    store
	name, id string
	mode     filemode.FileMode

	load     sync.Once
	children []*node
	err      error
}

// objectFS is a tree of nodes as a file system.
type objectFS struct {
	root *node
	// worktree, if set, may hold the same files, which are much quicker to read than git's packs.
	worktree fs.FS
}

// indexFS shows the entries that keep selects.
func indexFS(s store, entries []indexEntry, keep func(indexEntry) bool) objectFS {
	folders := map[string]*node{".": {name: ".", mode: filemode.Dir}}
	var folder func(name string) *node
	folder = func(name string) *node {
		if folders[name] == nil {
			parent := folder(path.Dir(name))
			folders[name] = &node{name: path.Base(name), mode: filemode.Dir}
			parent.children = append(parent.children, folders[name])
		}
		return folders[name]
	}
	for _, e := range entries {
		if keep(e) && e.mode != filemode.Submodule && validName(e.name) {
			parent := folder(path.Dir(e.name))
			parent.children = append(parent.children, &node{store: s, name: path.Base(e.name), id: e.id, mode: e.mode})
		}
	}
	return objectFS{root: folders["."]}
}

// validName is fs.ValidPath for git's names, which need not be UTF-8.
func validName(name string) bool { return fs.ValidPath(strings.ToValidUTF8(name, "?")) }

// list returns a folder's children in lexical order.
func (n *node) list() ([]*node, error) {
	n.load.Do(func() {
		if n.id != "" {
			var text string
			if text, n.err = readObject(n.store, n.id); n.err == nil {
				n.children, n.err = parseTree(n.store, text, len(n.id)/2)
			}
		}
		slices.SortFunc(n.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	})
	return n.children, n.err
}

var errDamaged = errors.New("a git object is damaged; run git fsck")

// parseTree reads a tree object: "MODE NAME\0ID" for each entry.
func parseTree(s store, text string, idSize int) ([]*node, error) {
	var nodes []*node
	for text != "" {
		head, rest, _ := strings.Cut(text, "\x00")
		digits, name, _ := strings.Cut(head, " ")
		mode, err := filemode.New(digits)
		if err != nil || len(rest) < idSize || name == "." || !validName(name) || strings.Contains(name, "/") {
			return nil, errDamaged
		}
		if mode != filemode.Submodule {
			nodes = append(nodes, &node{store: s, name: name, id: hex.EncodeToString([]byte(rest[:idSize])), mode: mode})
		}
		text = rest[idSize:]
	}
	return nodes, nil
}

// How many links one name may pass through, and how long it may be, as on disk.
const (
	maxLinks = 8
	maxName  = 4096
)

var errBadLink = errors.New("is a link that loops or leaves the tree")

// find returns the node of a name, following links on the way, and a last one if follow is set.
func (f objectFS) find(name string, follow bool) (*node, error) {
	fail := func(err error) (*node, error) { return nil, &fs.PathError{Op: "open", Path: name, Err: err} }
	if !validName(name) || len(name) > maxName {
		return fail(fs.ErrInvalid)
	}
	at, dir, links := f.root, ".", 0
	for rest := name; rest != "" && rest != "."; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		if !at.IsDir() {
			return fail(fs.ErrNotExist)
		}
		children, err := at.list()
		if err != nil {
			return fail(err)
		}
		i, found := slices.BinarySearchFunc(children, part, func(n *node, name string) int { return strings.Compare(n.name, name) })
		if !found {
			return fail(fs.ErrNotExist)
		}
		if at = children[i]; at.mode != filemode.Symlink || rest == "" && !follow {
			dir = path.Join(dir, part)
			continue
		}
		target, err := readObject(at.store, at.id)
		if err != nil {
			return fail(err)
		}
		rest = path.Join(dir, target, rest)
		if links++; links > maxLinks || path.IsAbs(target) || !validName(rest) {
			return fail(errBadLink)
		}
		at, dir = f.root, "."
	}
	return at, nil
}

func (f objectFS) Stat(name string) (fs.FileInfo, error)  { return f.stat(name, true) }
func (f objectFS) Lstat(name string) (fs.FileInfo, error) { return f.stat(name, false) }

func (f objectFS) stat(name string, follow bool) (fs.FileInfo, error) {
	n, err := f.find(name, follow)
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (f objectFS) ReadLink(name string) (string, error) {
	n, err := f.find(name, false)
	if err != nil {
		return "", err
	}
	if n.mode != filemode.Symlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return readObject(n.store, n.id)
}

// maxBlob is the largest file that is read from git, in bytes.
const maxBlob = 1 << 30

func (f objectFS) Open(name string) (fs.File, error) {
	n, err := f.find(name, true)
	if err != nil {
		return nil, err
	}
	file := &objectFile{node: n}
	if n.IsDir() {
		file.unread, err = n.list()
	} else if data, same := f.checkedOut(name, n.id); same {
		file.Reset(data)
	} else {
		err = n.store.read(n.id, file.fill)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// checkedOut reads a small file of the work tree, and reports whether its digest shows it to be the blob.
func (f objectFS) checkedOut(name, id string) (data []byte, same bool) {
	const small = 1 << 20
	if f.worktree == nil || len(id) != 2*sha1.Size {
		return nil, false
	}
	file, err := f.worktree.Open(name)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() > small {
		return nil, false
	}
	data = make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	digest := sha1.New() //nolint:gosec // git's own name for the content
	fmt.Fprintf(digest, "blob %d\x00", len(data))
	digest.Write(data)
	return data, err == nil && hex.EncodeToString(digest.Sum(nil)) == id
}

// objectFile is an open node.
type objectFile struct {
	bytes.Reader
	node   *node
	unread []*node
}

func (f *objectFile) fill(o Object) error {
	if o.Size < 0 || o.Size > maxBlob {
		return fmt.Errorf("larger than the limit of %d GiB for a file that is read from git; audit it on disk", maxBlob>>30)
	}
	data := make([]byte, o.Size)
	_, err := io.ReadFull(o, data)
	f.Reset(data)
	return err
}

func (f *objectFile) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *objectFile) Close() error               { return nil }

func (f *objectFile) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := make([]fs.DirEntry, n)
	for i := range entries {
		entries[i] = f.unread[i]
	}
	f.unread = f.unread[n:]
	return entries, nil
}

// ObjectID returns the id of an entry in a commit's files, which changes exactly when its content does.
func ObjectID(entry fs.DirEntry) string { return entry.(*node).id }

func (n *node) Name() string               { return n.name }
func (n *node) IsDir() bool                { return n.mode == filemode.Dir }
func (n *node) Type() fs.FileMode          { return n.Mode().Type() }
func (n *node) Info() (fs.FileInfo, error) { return n, nil }
func (n *node) ModTime() time.Time         { return time.Time{} }
func (n *node) Sys() any                   { return nil }

func (n *node) Mode() fs.FileMode {
	mode, _ := n.mode.ToOSFileMode()
	return mode
}

// Size is 0 for an object that cannot be read; opening it says why.
func (n *node) Size() (size int64) {
	if !n.IsDir() {
		_ = n.store.read(n.id, func(o Object) error {
			size = o.Size
			return nil
		})
	}
	return size
}
