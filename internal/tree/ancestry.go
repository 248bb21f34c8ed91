package tree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Ancestor is a commit that changed a path, or merged lines of its history.
type Ancestor struct {
	Revision
	// Content is the same for ancestors that hold the same content.
	Content string
	// Parents holds the places in [Ancestry.Ancestors] of those that it was made from.
	Parents []int
	// Cut is set if some of what came before it is out of reach.
	Cut bool
}

// Ancestry is the past of a path along every parent of every merge.
type Ancestry struct {
	// Ancestors has each one after its parents.
	Ancestors []Ancestor
	// Heads holds the places of those that the next commit will be made from.
	Heads []int
	// Cut is an ErrCutShort if the older part of the past is out of reach.
	Cut error
}

// Ancestry is [Tree.History] without its shortcut at merges, so that it also
// shows what a merge threw away. During a merge it starts at all that is being merged.
func (t *Tree) Ancestry(ctx context.Context, names []string, limit int) (*Ancestry, error) {
	head, err := t.Git.Head()
	if err != nil || head == "" {
		return new(Ancestry), err
	}
	heads := append([]string{head}, t.Git.merging()...)
	w := &ancestryWalk{states: map[string]state{}, places: map[string]int{}}
	if err := w.read(ctx, t, heads, names, limit); err != nil {
		return nil, fmt.Errorf("read git history: %w", err)
	}
	w.Heads, _ = w.placeAll(heads)
	return &w.Ancestry, nil
}

// merging returns the commits that are being merged into HEAD. To the hook
// pre-merge-commit, git names them only in the environment.
func (r *Repository) merging() []string {
	text, _ := readSmall(filepath.Join(r.gitDir, "MERGE_HEAD"))
	ids := strings.Fields(text)
	for _, pair := range os.Environ() {
		if rest, found := strings.CutPrefix(pair, "GITHEAD_"); found {
			id, _, _ := strings.Cut(rest, "=")
			ids = append(ids, id)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !validID(id, r.idSize) })
}

type ancestryWalk struct {
	Ancestry
	// states holds the commits in reach, and places the ancestor that stands for each.
	states map[string]state
	places map[string]int
}

// read gathers the commits, the nearest first. Lines of history that lack the
// path wait for the others, so that a long one cannot hide them.
func (w *ancestryWalk) read(ctx context.Context, t *Tree, heads, names []string, limit int) error {
	shallow := t.Git.shallow()
	holding, lacking, absent := slices.Clone(heads), []string(nil), 0
	for len(holding)+len(lacking) > 0 && len(w.states) < limit && absent <= longAbsence && ctx.Err() == nil {
		queue := &holding
		if len(holding) == 0 {
			queue = &lacking
		}
		id := (*queue)[0]
		*queue = (*queue)[1:]
		if _, seen := w.states[id]; seen {
			continue
		}
		at, err := t.state(id, names)
		if errors.Is(err, errAbsent) {
			w.Cut = cmp.Or(w.Cut, fmt.Errorf("%w: %w", ErrCutShort, err))
			continue
		} else if err != nil {
			return err
		}
		if files, ok := at.Files.(objectFS); ok { // to keep every commit's listings would fill the memory
			at.Files = objectFS{root: &node{store: t.Git.store, id: files.root.id, mode: filemode.Dir}}
		}
		w.states[id] = at
		if absent, queue = absent+1, &lacking; at.id != "" {
			absent, queue = 0, &holding
		}
		if cut := at.cutShort(shallow, absent, len(w.states), limit); cut != nil {
			w.Cut = cmp.Or(w.Cut, cut)
		} else {
			*queue = append(*queue, at.parents...)
		}
	}
	if slices.ContainsFunc(append(holding, lacking...), func(id string) bool { return w.states[id].Commit == nil }) {
		w.Cut = cmp.Or(w.Cut, fmt.Errorf("%w by the limit of %d commits", ErrCutShort, limit))
	}
	return ctx.Err()
}

// placeAll returns the distinct ancestors that stand for some commits, and whether any commit is out of reach.
func (w *ancestryWalk) placeAll(ids []string) (places []int, cut bool) {
	for _, id := range ids {
		if place := w.place(id); place < 0 {
			cut = true
		} else if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places, cut
}

// place returns the ancestor that stands for a commit, which is an earlier one
// if the commit changed nothing; -1 for a commit that is out of reach.
func (w *ancestryWalk) place(id string) int {
	at, reached := w.states[id]
	if !reached {
		return -1
	}
	if place, known := w.places[id]; known {
		return place
	}
	w.places[id] = -1 // damaged objects can spell a cycle
	parents, cut := w.placeAll(at.parents)
	if len(parents) == 1 && !cut && w.Ancestors[parents[0]].Content == at.id {
		w.places[id] = parents[0]
	} else {
		w.places[id] = len(w.Ancestors)
		w.Ancestors = append(w.Ancestors, Ancestor{at.Revision, at.id, parents, cut})
	}
	return w.places[id]
}
