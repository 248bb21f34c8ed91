package tree

import (
	"errors"
	"os"
	"slices"
	"strings"
)

// sameEntries reports whether two states of the index in a git directory stage the
// same, whatever their caches of file times, which a mere `git status` rewrites.
func sameEntries(gitDir, before, after string) bool {
	r, err := OpenRepository(gitDir)
	if err != nil {
		return false
	}
	defer r.Close()
	old, oldErr := r.entriesOf(before)
	now, nowErr := r.entriesOf(after)
	return oldErr == nil && nowErr == nil && slices.EqualFunc(old, now, func(a, b indexEntry) bool {
		a.seen = b.seen
		return a == b
	})
}

// entriesOf reads the content of an index. For a format that only git reads, it makes a temporary copy.
func (r Repository) entriesOf(index string) ([]indexEntry, error) {
	if entries, err := decodeIndex(strings.NewReader(index)); err == nil && r.idSize == 20 {
		return entries, nil
	}
	file, err := os.CreateTemp("", "wayaudit-index-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(index)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	r.indexFile = Resolve(file.Name())
	return r.listIndex()
}
