package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// IsScratch reports whether err comes from writing a temporary file, and so says
// nothing about the evidence. An audit writes nowhere else.
func IsScratch(err error) bool { return scratchCause(err) != nil }

// BlameScratch words an error for which [IsScratch] holds, and returns any other as it is.
func BlameScratch(err error) error {
	if cause := scratchCause(err); cause != nil {
		return fmt.Errorf("cannot write to the temporary folder (%w); free some room there, or set TMPDIR to a writable folder that has room for a copy of the store", cause)
	}
	return err
}

func scratchCause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok && slices.Contains([]syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EROFS}, errno) {
		return errno
	}
	// Temporary files and folders all have the program's name.
	if failed, ok := errors.AsType[*fs.PathError](err); ok && (failed.Op == "mkdir" || failed.Op == "stat" && failed.Path == os.TempDir() ||
		strings.HasPrefix(failed.Path, filepath.Join(os.TempDir(), "wayaudit-")) && !errors.Is(err, fs.ErrNotExist) && failed.Op == "open") {
		return failed.Err
	}
	// These are SQLite's codes for a full disk and a failed write.
	if coded, ok := errors.AsType[interface {
		error
		Code() int
	}](err); ok && (coded.Code() == 13 || coded.Code() == 778) {
		return coded
	}
	return nil
}
