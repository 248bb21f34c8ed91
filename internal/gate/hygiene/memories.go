package hygiene

import (
	"math"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/tally"
)

// memoryFolders lists the folders in which the tree's Engram stores keep what they are told.
func (r *run) memoryFolders() (folders []string) {
	if r.in.Tree == nil {
		return nil
	}
	names, _ := r.in.Tree.Files() // a counter of files reports the error
	for _, root := range append(engram.RootsAt(r.in.Tree.FS), engram.RootsAmong(r.in.Tree.FS, names)...) {
		if root == "." {
			folders = append(folders, "rules/", "skills/", "knowledge/", "archive/", "traces/", "inbox/", "review/")
		} else {
			folders = append(folders, root+"/")
		}
	}
	return folders
}

// countedMemories reports whether the baseline's count of all files has the memories in it.
// One that records no definition may have, and then its number is nearer to that count.
func (r *run) countedMemories(file *baselineFile) bool {
	was, recorded := file.Current.Counter(filesCounter)
	if !recorded || file.Current.Definitions[filesCounter] != "" || len(file.memoryFolders) == 0 {
		return false
	}
	names, _ := r.in.Tree.Files()
	with := tally.NewFiles(everything, config.FileName, file.Name).Among(names...)
	without := filesOf(config.BaselineCounter{Files: everything}, file).Among(names...)
	return math.Abs(was.Value-float64(with)) < math.Abs(was.Value-float64(without))
}
