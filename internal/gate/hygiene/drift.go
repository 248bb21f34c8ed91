package hygiene

import (
	"fmt"
	"path"
	"time"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/tally"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// driftSince says how long a drift has stood, by counting again in earlier commits.
func (r *run) driftSince(name string, file *baselineFile, drifted func(float64) bool) string {
	undated := "it arose since the baseline was recorded"
	if day := evidence.ParseTime(file.Current.Provenance.Date); day.Valid {
		undated += " on " + day.Format(time.DateOnly)
	}
	c, _ := r.definition(name)
	if c.Files == "" && c.JSON == "" {
		return undated
	}
	watched, count := recounter(c, file)
	var oldest *tree.Commit
	var unread error
	within := false
	cut := r.in.Tree.History([]string{watched}, r.historyLimit(), func(rev tree.Revision) bool {
		n := 0
		if rev.Name != "" {
			n, unread = count(rev)
		}
		if within = unread == nil && !drifted(float64(n)); within || unread != nil {
			return false
		}
		oldest = rev.Commit
		return r.Context().Err() == nil
	})
	switch {
	case oldest == nil && within:
		return "it comes from changes that are not committed yet"
	case oldest == nil:
		return undated
	case cut != nil || unread != nil:
		return fmt.Sprintf("it has been so at least since %s (commit %s)", oldest.Time.Format(time.DateOnly), oldest.Short())
	}
	return fmt.Sprintf("it has been so since %s (commit %s)", oldest.Time.Format(time.DateOnly), oldest.Short())
}

// recounter returns the path that a counter depends on, and how to count it in a commit.
func recounter(c config.BaselineCounter, file *baselineFile) (watched string, count func(tree.Revision) (int, error)) {
	if c.Files != "" {
		files := filesOf(c, file)
		return files.Base(), func(rev tree.Revision) (int, error) { return files.Committed(rev.Files, rev.Name) }
	}
	return path.Clean(c.JSON), func(rev tree.Revision) (int, error) {
		text, err := readCommitted(rev.Files, rev.Name)
		if err != nil {
			return 0, err
		}
		return tally.Entries(text, c.Pointer)
	}
}
