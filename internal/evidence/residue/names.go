package residue

import (
	"path"
	"slices"
	"strings"
)

func (s *scan) seeksMarks() bool { return s.digests != nil && len(s.digests.marks) > 0 }

// marksInName visits the marks in a path. It belongs to the merges.
func (s *scan) marksInName(name string, visit func(mark int)) {
	// An ending that says what a file is does not make an id in its name a longer one.
	const usual = " .gz .tgz .zst .xz .bz2 .lz4 .zip .tar .json .jsonl .ndjson .csv .tsv .xml .html .md .txt .log .yaml .yml .eml .pdf .docx " +
		".png .jpg .jpeg .wav .mp3 .db .sqlite .sqlite3 .sql .pkl .npy .bin .faiss .parquet "
	for path.Ext(name) != "" && strings.Contains(usual, " "+strings.ToLower(path.Ext(name))+" ") {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	s.marksIn([]byte(name), visit)
}

// names searches the names of what has no content to search: an empty folder, a link, or the entries of a tree of git.
func (s *scan) names(f *file, names ...string) error {
	if !s.seeksMarks() {
		return nil
	}
	return s.emit(func(*worker) func() {
		return func() {
			for _, name := range names {
				s.marksInName(name, func(i int) {
					// A name stays in the tree of every later commit.
					if !slices.ContainsFunc(s.result.Marks, func(m Mark) bool { return m.InName && m.Item == i && m.Path == f.path }) {
						s.result.Marks = append(s.result.Marks, Mark{Hit: Hit{Item: i, Kind: Text, Path: f.path, Member: f.member, Offset: -1, Medium: f.medium}, InName: true})
					}
				})
			}
		}
	})
}
