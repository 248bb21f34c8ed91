// Package confine takes away a process's rights to write and to use the
// network. It does so with Landlock, so only on Linux; elsewhere the calls work
// and confine nothing.
package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/tree"
)

// Rights says what is in force.
type Rights struct {
	// ABI is the kernel's Landlock version; 0 when nothing is in force.
	ABI int
	// Denied names what the process can no longer do.
	Denied []string
}

// String is the report's sentence about the rights.
func (r Rights) String() string {
	if r.ABI == 0 {
		return "Landlock was not in force (this system does not offer it); only the snapshot shows that the audit changed nothing"
	}
	return fmt.Sprintf("Landlock ABI %d was in force, denying: %s", r.ABI, strings.Join(r.Denied, ", "))
}

// Session is the confinement of this process.
type Session struct {
	Rights Rights
	// Scratch is the one folder that stays writable, and os.TempDir names it.
	// It is empty if the system has no writable place for one.
	Scratch string

	keeper *keeper
}

// Enter confines this process for good. The scratch folder lies outside the
// folders of avoid where that is possible. Only [Session.Leave] can write the outputs.
func Enter(avoid, outputs []string) (*Session, error) {
	s := &Session{Scratch: makeScratch(avoid)}
	var err error
	if s.keeper, err = startSelf(append([]string{keeperFlag, s.Scratch}, outputs...)...); err != nil {
		return nil, errors.Join(fmt.Errorf("start the process that writes the reports: %w", err), os.RemoveAll(s.Scratch))
	}
	var writable []string
	if s.Scratch != "" {
		writable = append(writable, s.Scratch)
		err = errors.Join(os.Setenv("TMPDIR", s.Scratch), os.Setenv("TMP", s.Scratch), os.Setenv("SQLITE_TMPDIR", s.Scratch))
	}
	if err == nil {
		s.Rights, err = restrictSelf(writable)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("drop write rights: %w", err), s.Leave(nil))
	}
	return s, nil
}

// Leave writes each output atomically, in the order given to Enter, and removes
// the scratch folder. With nil it writes nothing. Later calls do nothing.
func (s *Session) Leave(contents [][]byte) error {
	k := s.keeper
	if k == nil {
		return nil
	}
	s.keeper = nil
	return k.finish(contents)
}

func makeScratch(avoid []string) string {
	places := []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm"}
	avoided := func(place string) bool {
		return slices.ContainsFunc(avoid, func(dir string) bool {
			_, inside := tree.Within(tree.Resolve(dir), tree.Resolve(place))
			return inside
		})
	}
	for _, place := range append(slices.DeleteFunc(slices.Clone(places), avoided), places...) {
		if dir, err := os.MkdirTemp(place, "wayaudit-"); err == nil {
			return tree.Resolve(dir)
		}
	}
	return ""
}

// RemoveScratch removes a scratch folder, even one that holds read-only folders.
func RemoveScratch(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
