// Package evidence opens what the user supplied, and keeps account of every
// byte read. The folders below it turn those bytes into facts, one for each
// kind of evidence. Readers judge nothing.
package evidence

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Source is one path that the user named: a file, a folder or standard input.
type Source struct {
	// Kind is the flag or config key that named it, such as "export".
	Kind string
	// Path is how reports and errors spell it.
	Path string
	// FS holds the source under Name, which is "." for a folder. It does not
	// follow links out of a folder. It is nil for standard input.
	FS   fs.FS
	Name string
	// OnDisk is the absolute path; empty for standard input and the git index.
	OnDisk string
	// Only, if set, lists the files of a folder that were found in it, and that alone belong to the source.
	Only []string

	stdin io.Reader
	// kept is the copy of a pipe; see [Source.Kept].
	kept   *os.File
	ledger *Ledger
}

// Stdin returns the source that "-" names.
func (l *Ledger) Stdin(kind string, r io.Reader) Source {
	return Source{Kind: kind, Path: "-", stdin: r, ledger: l}
}

// Disk returns the source at a path that the auditor gave. The path itself may
// be a link or a pipe, as from a shell's process substitution.
func (l *Ledger) Disk(kind, shown, name string) (Source, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return Source{}, err
	}
	info, err := os.Stat(abs)
	if err != nil {
		return Source{}, readError(kind, shown, err)
	}
	if err := Endless(abs, info); err != nil {
		return Source{}, readError(kind, shown, err)
	}
	s := Source{Kind: kind, Path: filepath.ToSlash(filepath.Clean(shown)), OnDisk: abs, ledger: l}
	if !info.IsDir() {
		s.FS, s.Name = os.DirFS(filepath.Dir(abs)), filepath.Base(abs)
		return s, nil
	}
	root, err := os.OpenRoot(abs)
	if err != nil {
		return Source{}, readError(kind, shown, err)
	}
	l.roots = append(l.roots, root)
	s.FS, s.Name = root.FS(), "."
	return s, nil
}

// Endless refuses what might never end: a device other than the null one, and
// any pipe but one that the shell holds open.
func Endless(path string, info fs.FileInfo) error {
	switch mode := info.Mode(); {
	case mode.IsDir() || mode.IsRegular():
	case mode&fs.ModeDevice != 0:
		if null, err := os.Stat(os.DevNull); err != nil || !os.SameFile(info, null) {
			return errors.New("a device, not a file; to read one, redirect it to standard input and write -")
		}
	case !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/self/fd/"):
		return errors.New("not a regular file or a folder; to read a FIFO, redirect it to standard input and write -")
	}
	return nil
}

// In returns the source at name in fsys, which is the audited tree.
// onDisk is where the tree lies, or empty.
func (l *Ledger) In(kind string, fsys fs.FS, onDisk, name string) (Source, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return Source{}, readError(kind, name, err)
	}
	s := Source{Kind: kind, Path: name, FS: fsys, Name: name, ledger: l}
	if onDisk != "" {
		s.OnDisk = filepath.Join(onDisk, filepath.FromSlash(name))
	}
	switch {
	case info.IsDir():
		s.Name = "."
		s.FS, err = fs.Sub(fsys, name)
	case !info.Mode().IsRegular():
		err = readError(kind, name, errNotRegular)
	}
	return s, err
}

// IsDir reports whether the source is a folder.
func (s Source) IsDir() bool { return s.Name == "." }

// File returns the file at name in the source's FS.
func (s Source) File(name string) File {
	f := File{Path: s.Path, Name: name, source: s}
	if s.IsDir() {
		f.Path = path.Join(s.Path, name)
	}
	return f
}

var errNotRegular = errors.New("not a regular file; move it away, or name the files one by one")

// Node is a file, a folder or a link that a walk came across.
type Node struct {
	File
	// Type is that of the node itself, not of what it links to.
	Type fs.FileMode
	// Err is set for a node that could not be looked at, and on a second visit for a folder that could not be listed.
	Err error
}

// IsGit reports whether the node is a git directory, or the file that points to one.
func (n Node) IsGit() bool { return path.Base(n.Name) == ".git" }

// Follow returns the type of the node, or for a link that of its target.
func (n Node) Follow() (fs.FileMode, error) {
	if n.Err != nil || n.Type&fs.ModeSymlink == 0 {
		return n.Type, n.Err
	}
	info, err := fs.Stat(n.source.FS, n.Name)
	if err != nil {
		return n.Type, err
	}
	return info.Mode().Type(), nil
}

// Walk visits root, which is a name in the source's FS, and all below it in lexical
// order. It follows no link. visit returns [fs.SkipDir] to leave a folder out.
func (s Source) Walk(root string, visit func(Node) error) error {
	if s.FS == nil {
		return nil
	}
	return fs.WalkDir(s.FS, root, func(name string, entry fs.DirEntry, err error) error {
		node := Node{File: s.File(name), Err: err}
		if entry != nil {
			node.Type = entry.Type()
		}
		return visit(node)
	})
}

// Files lists the source's files in lexical order, leaving out .git. Whatever
// else cannot be read as a file is an error: nothing is skipped in silence.
func (s Source) Files() ([]File, error) {
	if !s.IsDir() {
		return []File{s.File(s.Name)}, nil
	}
	var files []File
	if s.Only != nil {
		for _, name := range s.Only {
			files = append(files, s.File(name))
		}
		return files, nil
	}
	err := s.Walk(".", func(n Node) error {
		switch target, err := n.Follow(); {
		case n.IsGit() && n.Type.IsDir():
			return fs.SkipDir
		case n.IsGit() || n.Type.IsDir():
			return n.Wrap(n.Err)
		case err != nil || !target.IsRegular():
			return n.Wrap(cmp.Or(err, errNotRegular))
		}
		files = append(files, n.File)
		return nil
	})
	return files, err
}

// Files lists the files of all the sources, in order.
func Files(sources []Source) ([]File, error) {
	var all []File
	for _, s := range sources {
		files, err := s.Files()
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	return all, nil
}
