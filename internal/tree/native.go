package tree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// nativeStore reads objects with go-git's storage layer. go-git's top package
// is left out: it refuses any repository with an extension, and slows start-up.
type nativeStore struct {
	mu      sync.Mutex
	storage *filesystem.Storage
}

func newNativeStore(r *Repository) *nativeStore {
	files := plainFiles{dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.common))}
	options := filesystem.Options{KeepDescriptors: true, LargeObjectThreshold: 16 << 20}
	return &nativeStore{storage: filesystem.NewStorageWithOptions(files, cache.NewObjectLRU(32*cache.MiByte), options)}
}

// plainFiles keeps go-git from blocking on a FIFO, and from filling the memory.
type plainFiles struct{ billy.Filesystem }

func (f plainFiles) Open(name string) (billy.File, error) {
	if err := plain(name, f.Stat); err != nil {
		return nil, err
	}
	// Objects and the list of references are streamed; the rest is read whole.
	if info, err := f.Stat(name); err == nil && info.Size() > maxSmall && !strings.HasPrefix(name, "objects") && name != "packed-refs" {
		return nil, tooLarge(name)
	}
	return f.Filesystem.Open(name)
}

func (s *nativeStore) head() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ref, err := storer.ResolveReference(s.storage, plumbing.HEAD)
	switch {
	case errors.Is(err, plumbing.ErrReferenceNotFound) && s.unborn():
		return "", nil
	case errors.Is(err, plumbing.ErrReferenceNotFound):
		return "", errors.New("it or its branch is unreadable or damaged")
	case err != nil:
		return "", err
	}
	return ref.Hash().String(), nil
}

// unborn tells a branch without a commit from one that cannot be read, which go-git does not.
func (s *nativeStore) unborn() bool {
	head, err := s.storage.Reference(plumbing.HEAD)
	if err != nil {
		return false
	}
	_, err = s.storage.Filesystem().Lstat(head.Target().String())
	return errors.Is(err, fs.ErrNotExist)
}

func (s *nativeStore) read(id string, use func(Object) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	object, err := s.storage.EncodedObject(plumbing.AnyObject, plumbing.NewHash(id))
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		err = errAbsent
	}
	if err != nil {
		return fmt.Errorf("git object %s: %w", id, err)
	}
	return lend(id, object, use)
}

func (s *nativeStore) each(ctx context.Context, use func(Object) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	objects, err := s.storage.IterEncodedObjects(plumbing.AnyObject)
	if err != nil {
		return err
	}
	return objects.ForEach(func(object plumbing.EncodedObject) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return lend(object.Hash().String(), object, use)
	})
}

func lend(id string, object plumbing.EncodedObject, use func(Object) error) error {
	content, err := object.Reader()
	if err != nil {
		return fmt.Errorf("git object %s: %w", id, err)
	}
	defer content.Close()
	return use(Object{id, object.Type().String(), object.Size(), content})
}

func (s *nativeStore) close() { s.storage.Close() }

func decodeIndex(r io.Reader) ([]indexEntry, error) {
	var decoded index.Index
	if err := index.NewDecoder(r).Decode(&decoded); err != nil {
		return nil, err
	}
	entries := make([]indexEntry, len(decoded.Entries))
	for i, e := range decoded.Entries {
		// Merged entries decode as stage 0, whatever index.Merged says.
		entries[i] = indexEntry{e.Name, e.Hash.String(), e.Mode, e.Stage != 0, e.IntentToAdd, e.SkipWorktree, sighting{e.Size, e.ModifiedAt.UnixNano()}}
	}
	return entries, nil
}
