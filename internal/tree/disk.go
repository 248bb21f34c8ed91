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

// disk is the tree on disk. It takes any name that the system allows, valid UTF-8 or not.
type disk struct{ root *os.Root }

func (d disk) Stat(name string) (fs.FileInfo, error)  { return d.root.Stat(name) }
func (d disk) Lstat(name string) (fs.FileInfo, error) { return d.root.Lstat(name) }
func (d disk) ReadLink(name string) (string, error)   { return d.root.Readlink(name) }

// peek is Stat before an open, which will itself refuse to leave the tree. It spares most names a walk through each folder.
func (d disk) peek(name string) (fs.FileInfo, error) {
	if info, err := os.Lstat(d.root.Name() + "/" + name); err == nil && (info.Mode().IsRegular() || info.IsDir()) {
		return info, nil
	}
	return d.root.Stat(name)
}

func (d disk) Open(name string) (fs.File, error) {
	file, err := openPlain(name, d.peek, d.root.OpenFile)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (d disk) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := openPlain(name, d.peek, d.root.OpenFile)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	entries, err := dir.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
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
