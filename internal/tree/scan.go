package tree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

// Limits on what lies below one root. Every name is held in memory, and each
// look at a file passes through all the folders above it.
const (
	maxFiles = 5_000_000
	maxDepth = 200
)

var errTooDeep = fmt.Errorf("it lies deeper than the limit of %d folders", maxDepth)

// scanner stamps everything below a root, on all cores.
type scanner struct {
	*root
	skip string
	// room is how many more files may be met.
	room atomic.Int64
	// earlier holds the stamps being verified; nil while they are first taken.
	earlier map[string]stamp
	began   time.Time
	group   errgroup.Group

	mu    sync.Mutex
	found map[string]stamp
}

func (s *Snapshot) scan(r *root, earlier map[string]stamp) map[string]stamp {
	c := &scanner{root: r, skip: s.Skip, earlier: earlier, began: time.Now(), found: make(map[string]stamp, len(earlier))}
	c.room.Store(s.maxFiles)
	c.group.SetLimit(runtime.GOMAXPROCS(0))
	c.visit(".", c.path, func() (fs.FileInfo, error) { return os.Lstat(c.path) })
	_ = c.group.Wait() // faults are kept in the stamps
	if c.room.Load() < 0 {
		return map[string]stamp{".": {unreadable: fmt.Errorf("it holds more than the limit of %d files and folders", s.maxFiles)}}
	}
	return c.found
}

func (c *scanner) visit(name, onDisk string, lstat func() (fs.FileInfo, error)) {
	role := c.roleOf(name)
	if role == transient || onDisk == c.skip || c.room.Add(-1) < 0 {
		return
	}
	info, err := lstat()
	var s stamp
	var children []fs.DirEntry
	if err == nil {
		s.metadata = describe(info)
		switch {
		case info.IsDir() && strings.Count(name, "/") >= maxDepth:
			err = errTooDeep
		case info.IsDir():
			children, err = os.ReadDir(onDisk)
		case s.mode.Type() == fs.ModeSymlink:
			s.target, err = os.Readlink(onDisk)
		case role == gitIndex && s.mode.IsRegular():
			s.index, err = readSmall(onDisk)
		case role == ordinary && s.mode.IsRegular() && c.distrusts(name, s.metadata):
			s.digest = digestFile(onDisk)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return // it vanished while we looked
	}
	s.unreadable = err
	if role != ordinary || !s.mode.IsRegular() {
		s.metadata = metadata{mode: s.mode, owner: s.owner}
		if role == gitObject && s.mode.IsRegular() && err == nil {
			s.size = info.Size()
		}
	}
	c.mu.Lock()
	c.found[name] = s
	c.mu.Unlock()

	for batch := range slices.Chunk(children, 256) {
		work := func() error {
			for _, child := range batch {
				c.visit(below(name, child.Name()), onDisk+string(filepath.Separator)+child.Name(), child.Info)
			}
			return nil
		}
		if !c.group.TryGo(work) {
			_ = work()
		}
	}
}

func below(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// distrusts reports whether a write could leave the metadata as it is: when
// the system keeps no change time, or its clock has not ticked since the last one.
func (c *scanner) distrusts(name string, m metadata) bool {
	if c.earlier != nil {
		before := c.earlier[name]
		return before.digest != xxh3.Uint128{} && before.metadata == m
	}
	tick := 50 * time.Millisecond
	if m.changed%int64(10*time.Millisecond) == 0 {
		tick = 2 * time.Second // a file system with coarse times; FAT's are the coarsest
	}
	return m.changed == 0 || c.began.Sub(time.Unix(0, m.changed)) < tick
}

// digestFile returns the zero digest for a file that cannot be read, which
// leaves its metadata to speak for it.
func digestFile(path string) xxh3.Uint128 {
	file, err := openPlain(path, os.Lstat, os.OpenFile)
	if err != nil {
		return xxh3.Uint128{}
	}
	defer file.Close()
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return xxh3.Uint128{}
	}
	return hash.Sum128()
}

// role says how much of a file's state counts.
type role int

const (
	ordinary role = iota
	// gitObject is named by its content, and git renews its times when it meets that content again.
	gitObject
	gitIndex
	// transient is what git, or an editor that polls it, rewrites while only reading.
	transient
)

func (r *root) roleOf(name string) role {
	if r.inGit != "" {
		name = path.Join(r.inGit, name)
	} else {
		at := strings.Index(name, ".git/")
		if at < 0 || at > 0 && name[at-1] != '/' {
			return ordinary
		}
		name = name[at+len(".git/"):]
	}
	switch leaf := path.Base(name); {
	case strings.HasPrefix(name, "hooks/") || strings.HasPrefix(name, "refs/"):
		return ordinary
	case name == "objects/maintenance.lock":
		return transient
	case strings.HasPrefix(name, "objects/"):
		return gitObject
	case leaf == "index":
		return gitIndex
	case leaf == "index.lock" || strings.HasPrefix(leaf, "sharedindex.") || strings.HasPrefix(leaf, "fsmonitor--daemon"):
		return transient
	}
	return ordinary
}
