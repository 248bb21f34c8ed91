package residue

import (
	"bufio"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// source scans a file or a folder. Like everything that the reading goroutine
// calls, it returns only the errors that end the scan.
func (s *scan) source(source evidence.Source) error {
	if !source.IsDir() {
		return s.loneFile(source)
	}
	return source.Walk(".", func(n evidence.Node) error {
		here, onDisk := &file{path: n.Path}, filepath.Join(source.OnDisk, n.Name)
		switch {
		case n.Err != nil:
			return s.failed(here, n.Err)
		case n.Type.IsDir() && path.Base(n.Name) == "objects" && isGitDir(source.FS, path.Dir(n.Name)):
			return cmp.Or(s.repository(source, path.Dir(n.Name)), fs.SkipDir)
		case n.Type.IsDir():
			// A file's path has the names of its folders.
			if s.seeksMarks() && isEmpty(source.FS, n.Name) {
				return s.names(here, n.Name)
			}
			return nil
		case n.Type&fs.ModeSymlink != 0:
			// What a link within the stores points to is scanned under its own name.
			if _, err := n.Follow(); err != nil && !errors.Is(err, fs.ErrNotExist) && !s.covers(onDisk) {
				return s.limit(here, "is a link that leads out of the store; name its target with another --store", true)
			}
			return s.names(here, n.Name)
		case !n.Type.IsRegular():
			return s.limit(here, "is not a regular file", false)
		case n.IsGit() && !s.coversGitDir(onDisk):
			return s.limit(here, "points to a git directory elsewhere; name that with another --store", true)
		}
		return s.file(source, n.File)
	})
}

// covers reports whether a path, once its links are followed, lies in one of the sources.
func (s *scan) covers(onDisk string) bool {
	target, err := filepath.EvalSymlinks(onDisk)
	return err == nil && filepath.IsAbs(onDisk) && slices.ContainsFunc(s.sources, func(source evidence.Source) bool {
		_, inside := tree.Within(tree.Resolve(source.OnDisk), target)
		return inside && source.OnDisk != ""
	})
}

// loneFile scans a file, and with a database its log and its journal.
func (s *scan) loneFile(source evidence.Source) error {
	if err := s.file(source, source.File(source.Name)); err != nil || source.FS == nil {
		return err
	}
	for _, suffix := range sqlitecopy.Sidecars {
		if info, err := fs.Stat(source.FS, source.Name+suffix); err == nil && info.Mode().IsRegular() {
			sidecar := source.File(source.Name + suffix)
			sidecar.Path += suffix
			if err := s.file(source, sidecar); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scan) file(source evidence.Source, from evidence.File) error {
	if s.skip != nil && s.skip(source, from) {
		return nil
	}
	f, size := &file{path: from.Path, inStore: from.Name}, int64(0)
	if source.FS != nil {
		if info, err := fs.Stat(source.FS, from.Name); err == nil && info.Mode().IsRegular() {
			f.fsys, f.name, size = source.FS, from.Name, info.Size()
		}
	}
	f.at.Account = s.budget.Open(size)
	err := from.Read(func(r *bufio.Reader) (evidence.Content, error) {
		format, err := s.content(f, r)
		return evidence.Content{Format: format}, err
	})
	return s.failed(f, err)
}

func isEmpty(fsys fs.FS, dir string) bool {
	entries, _ := fs.ReadDir(fsys, dir) // the walk reports what cannot be listed
	return len(entries) == 0
}

// failed turns an error from reading f into a limit, unless it ends the scan.
func (s *scan) failed(f *file, err error) error {
	if err == nil || errors.Is(err, codec.ErrRefused) || evidence.IsScratch(err) {
		return err
	}
	if u, is := errors.AsType[codec.Undecoded](err); is {
		return s.note(f.hiding(u, File))
	}
	return s.limit(f, "could not be read: "+cause(err), true)
}

// cause leaves out the wrappings of an error, which repeat the file's name.
func cause(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

func (s *scan) limit(f *file, reason string, unread bool) error {
	return s.note(Limit{Path: f.path, Member: f.member, Reason: reason, Unread: unread})
}

// note adds a limit to the result. Its error is that of a scan which has been cancelled.
func (s *scan) note(limit Limit) error {
	return s.emit(func(*worker) func() {
		return func() { s.result.Limits = append(s.result.Limits, limit) }
	})
}
