// Package atomicfile writes files that are either whole or absent, whatever
// interrupts the write.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path, keeping its permissions. If path is a link,
// the link is replaced and its target is left alone.
func Write(path string, data []byte) error { return publish(path, data, os.Rename) }

// Create writes a new file. If path is taken, the error is fs.ErrExist.
func Create(path string, data []byte) error { return publish(path, data, claim) }

// Update is Write for content that was made from the file's earlier content. It
// calls unchanged while no other Update of the path can finish, and writes
// nothing if that fails. As in git, the lock is the file PATH.lock.
func Update(path string, data []byte, unchanged func() error) error {
	lock := path + ".lock"
	if err := Create(lock, nil); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("write %s: another run is writing it; try again, and if none is, remove %s", path, lock)
	} else if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(lock)
	if err := unchanged(); err != nil {
		return err
	}
	return Write(path, data)
}

// claim takes the name with an empty file, and then moves the content there.
// A hard link would do it in one step, but not on every file system.
func claim(staged, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Close(), os.Rename(staged, path)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func publish(path string, data []byte, move func(from, to string) error) error {
	staged := filepath.Join(filepath.Dir(path), ".wayaudit-"+rand.Text())
	err := stage(staged, path, data)
	if err == nil {
		err = move(staged, path)
	}
	if err == nil {
		return nil
	}
	os.Remove(staged)
	// The cause, without the staging name, which means nothing to the user.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("write %s: %w", path, err)
}

func stage(staged, path string, data []byte) error {
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if old, err := os.Lstat(path); err == nil && old.Mode().IsRegular() {
		if err := file.Chmod(old.Mode() & fs.ModePerm); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}
