package tree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

var errSpecial = errors.New("is a FIFO, a socket or a device, not a file")

// workdir is the tree on disk, completed by what a sparse checkout leaves out.
// It takes any name that the system allows, valid UTF-8 or not.
type workdir struct {
	root   *os.Root
	sparse func() (fs.FS, error)
}

func (w *workdir) Open(name string) (fs.File, error) {
	file, err := openPlain(name, w.root.Stat, w.root.OpenFile)
	if err != nil {
		return orSparse(w, name, err, fs.FS.Open)
	}
	return file, nil
}

func (w *workdir) Stat(name string) (fs.FileInfo, error) {
	info, err := w.root.Stat(name)
	if err != nil {
		return orSparse(w, name, err, fs.Stat)
	}
	return info, nil
}

func (w *workdir) Lstat(name string) (fs.FileInfo, error) {
	info, err := w.root.Lstat(name)
	if err != nil {
		return orSparse(w, name, err, fs.Lstat)
	}
	return info, nil
}

func (w *workdir) ReadLink(name string) (string, error) {
	target, err := w.root.Readlink(name)
	if err != nil {
		return orSparse(w, name, err, fs.ReadLink)
	}
	return target, nil
}

func (w *workdir) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := openPlain(name, w.root.Stat, w.root.OpenFile)
	if err != nil {
		return orSparse(w, name, err, fs.ReadDir)
	}
	defer dir.Close()
	entries, err := dir.ReadDir(-1)
	if err != nil {
		return nil, err
	}
	absent, err := orSparse(w, name, fs.ErrNotExist, fs.ReadDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries = append(entries, absent...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

// orSparse repeats in the index an operation that found nothing on disk.
func orSparse[T any](w *workdir, name string, err error, op func(fs.FS, string) (T, error)) (T, error) {
	var none T
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return none, err
	}
	sparse, err := w.sparse()
	if err != nil {
		return none, err
	}
	return op(sparse, name)
}

// openPlain opens a regular file or a folder. It does not block even if a FIFO
// takes the file's place between the two calls.
func openPlain(name string, stat func(string) (fs.FileInfo, error), open func(string, int, fs.FileMode) (*os.File, error)) (*os.File, error) {
	if err := plain(name, stat); err != nil {
		return nil, err
	}
	file, err := open(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if err := plain(name, func(string) (fs.FileInfo, error) { return file.Stat() }); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

func plain(name string, stat func(string) (fs.FileInfo, error)) error {
	info, err := stat(name)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return &fs.PathError{Op: "open", Path: name, Err: errSpecial}
	}
	return err
}

// maxSmall bounds what is read whole: git's settings, commits and trees.
const maxSmall = 64 << 20

// readSmall returns the text of a file on disk.
func readSmall(path string) (string, error) {
	file, err := openPlain(path, os.Stat, os.OpenFile)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return readAll(file, path)
}

func readAll(r io.Reader, name string) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSmall+1))
	if len(data) > maxSmall {
		return "", tooLarge(name)
	}
	return string(data), err
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MiB", name, maxSmall>>20)
}
