package tree

import (
	"crypto/sha1" //nolint:gosec // git names its objects so
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Checkout returns the commit that the tree was checked out from, or "" if
// there is none. The tree is dirty unless it can be shown to hold that commit's
// files and, ignored ones aside, no others.
func (t *Tree) Checkout() (commit string, dirty bool) { return t.checkout() }

func (t *Tree) compareWithHead() (commit string, dirty bool) {
	if t.Git == nil {
		return "", false
	}
	head, err := t.Git.Head()
	if err != nil || head == "" {
		return "", false
	}
	entries, err := t.index()
	entries = slices.DeleteFunc(slices.Clone(entries), func(e indexEntry) bool { return e.mode == filemode.Submodule })
	return head, err != nil || !t.commitHolds(head, entries) || !t.Staged && !t.diskHolds(entries)
}

func (t *Tree) commitHolds(commit string, entries []indexEntry) bool {
	at, err := t.state(commit, []string{"."})
	if err != nil || at.Files == nil {
		return false
	}
	byName := func(e indexEntry, name string) int { return strings.Compare(e.name, name) }
	matched := 0
	err = fs.WalkDir(at.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		i, found := slices.BinarySearchFunc(entries, name, byName)
		if !found || entries[i].id != ObjectID(entry) {
			return fs.ErrNotExist
		}
		matched++
		return nil
	})
	return err == nil && matched == len(entries)
}

func (t *Tree) diskHolds(entries []indexEntry) bool {
	files, err := t.Files()
	tracked, _ := t.Tracked() // the index has been read
	known := lister{tracked: tracked}
	return err == nil && !slices.ContainsFunc(files, func(name string) bool { return !known.tracks(name) }) &&
		!slices.ContainsFunc(entries, func(e indexEntry) bool { return !e.skipped && !t.unchanged(e) })
}

// unchanged goes by size and time first, as git does, so that a file which git converts on checkout is not taken for an edit.
func (t *Tree) unchanged(e indexEntry) bool {
	info, err := fs.Lstat(t.FS, e.name)
	if err != nil {
		return false
	}
	if e.seen == (sighting{uint32(info.Size()), info.ModTime().UnixNano()}) { //nolint:gosec // the index keeps the low 32 bits
		return true
	}
	h := sha256.New()
	if t.Git.idSize == sha1.Size {
		h = sha1.New() //nolint:gosec // as above
	}
	fmt.Fprintf(h, "blob %d\x00", info.Size())
	if info.Mode().Type() == fs.ModeSymlink {
		target, err := fs.ReadLink(t.FS, e.name)
		fmt.Fprint(h, target)
		return err == nil && hex.EncodeToString(h.Sum(nil)) == e.id
	}
	id, err := t.hashFile(h, e.name)
	return err == nil && id == e.id
}

func (t *Tree) hashFile(h hash.Hash, name string) (string, error) {
	file, err := t.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = io.Copy(h, file)
	return hex.EncodeToString(h.Sum(nil)), err
}

// Digest is in-toto's dirHash of the tree's [Tree.Files]: the SHA-256 of what sha256sum prints for them.
func (t *Tree) Digest() (string, error) {
	names, err := t.Files()
	if err != nil {
		return "", err
	}
	listing := sha256.New()
	for _, name := range names {
		digest, err := t.hashFile(sha256.New(), name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(listing, "%s  %s\n", digest, name)
	}
	return hex.EncodeToString(listing.Sum(nil)), nil
}
