package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Commit is the audited tree as one commit holds it.
type Commit struct {
	ID      string
	Time    time.Time
	Message string

	tree    *Tree
	root    string
	parents []string
}

// Short returns the id as people quote it.
func (c *Commit) Short() string { return c.ID[:12] }

func (t *Tree) commit(id string) (*Commit, error) {
	text, err := readObject(t.Git.store, id)
	if err != nil {
		return nil, err
	}
	c, err := parseCommit(text, t.Git.idSize)
	if err != nil {
		return nil, err
	}
	c.ID, c.tree = id, t
	return c, nil
}

func parseCommit(text string, idSize int) (*Commit, error) {
	head, message, _ := strings.Cut(text, "\n\n")
	c := &Commit{Message: message}
	for line := range strings.SplitSeq(head, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.root = value
		case "parent":
			c.parents = append(c.parents, value)
		case "committer":
			if fields := strings.Fields(value); len(fields) > 1 {
				seconds, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
				c.Time = time.Unix(seconds, 0).UTC()
			}
		}
	}
	for _, id := range append([]string{c.root}, c.parents...) {
		if !validID(id, idSize) {
			return nil, errDamaged
		}
	}
	return c, nil
}

func validID(id string, size int) bool {
	return len(id) == 2*size && strings.Trim(id, "0123456789abcdef") == ""
}

// Revision is a commit that changed a path.
type Revision struct {
	*Commit
	// Name is the path that the commit holds; "" if it removed it.
	Name string
	// Files is the tree after the change; nil if Name is "".
	Files fs.FS
}

// ErrCutShort marks a history whose older part is out of reach.
var ErrCutShort = errors.New("the history is cut short")

// longAbsence is how many commits in a row without a path are taken to mean
// that it did not exist yet. It spares reading all that came before.
const longAbsence = 1000

// History hands yield the commits that changed a path, newest first, until it
// returns false. The path is the first of names that each commit holds, so that
// a file can be followed through a move. As in `git log`, a merge that took the
// path from one parent is followed to that parent.
//
// It looks at no more than limit commits. Where that, a long absence or a shallow or partial
// clone ends the walk, the error is ErrCutShort, and the last revision shows
// the oldest state in reach.
func (t *Tree) History(names []string, limit int, yield func(Revision) bool) error {
	if t.Git == nil {
		return nil
	}
	head, err := t.Git.Head()
	if err != nil || head == "" {
		return err
	}
	shallow := t.Git.shallow()
	at, err := t.state(head, names)
	for walked, absent := 1, 0; err == nil; walked++ {
		if absent++; at.id != "" {
			absent = 0
		}
		if cut := at.cutShort(shallow, absent, walked, limit); cut != nil || len(at.parents) == 0 {
			if at.id == "" || yield(at.Revision) {
				return cut
			}
			return nil
		}
		var parent state
		if parent, err = at.predecessor(names); err == nil && parent.id != at.id && !yield(at.Revision) {
			return nil
		}
		at = parent
	}
	if errors.Is(err, errAbsent) {
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return fmt.Errorf("read git history: %w", err)
}

// shallow lists the commits whose parents a shallow clone lacks.
func (r *Repository) shallow() []string {
	text, _ := readSmall(filepath.Join(r.common, "shallow"))
	return strings.Fields(text)
}

// cutShort returns why a walk does not go on to the commit's parents, if it has any.
func (c *Commit) cutShort(shallow []string, absent, walked, limit int) error {
	switch {
	case len(c.parents) == 0:
	case absent > longAbsence:
		return fmt.Errorf("%w at commit %s, after %d commits in a row without the file", ErrCutShort, c.Short(), longAbsence)
	case slices.Contains(shallow, c.ID):
		return fmt.Errorf("%w by a shallow clone at commit %s; run git fetch --unshallow", ErrCutShort, c.Short())
	case walked >= limit:
		return fmt.Errorf("%w by the limit of %d commits", ErrCutShort, limit)
	}
	return nil
}

// state is a path in one commit.
type state struct {
	Revision
	id string
}

func (t *Tree) state(commit string, names []string) (s state, err error) {
	if s.Commit, err = t.commit(commit); err != nil {
		return s, err
	}
	root, err := objectFS{root: &node{store: t.Git.store, id: s.root, mode: filemode.Dir}}.find(path.Clean(t.prefix), true)
	if err != nil {
		return s, unlessAbsent(err)
	}
	for _, name := range names {
		n, err := objectFS{root: root}.find(name, true)
		if err == nil {
			s.id, s.Name, s.Files = n.id, name, objectFS{root: root}
			break
		}
		if unlessAbsent(err) != nil {
			return s, err
		}
	}
	return s, nil
}

// unlessAbsent drops the error of a name that a commit does not hold, or holds as a link that leads nowhere.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errBadLink) {
		return nil
	}
	return err
}

// predecessor returns the parent that has the same content, or else the first.
func (s state) predecessor(names []string) (first state, err error) {
	for i, id := range s.parents {
		parent, err := s.tree.state(id, names)
		if err != nil || parent.id == s.id {
			return parent, err
		}
		if i == 0 {
			first = parent
		}
	}
	return first, nil
}
