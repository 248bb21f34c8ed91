package stores

import (
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// LanceDB is the medium of a table's files.
const LanceDB residue.Medium = "LanceDB"

var lanceDB = system{
	layouts: []residue.Layout{
		{Medium: LanceDB, Format: "lance", Named: named("_indices/*/*tokens.lance"), Undecoded: codec.Undecoded{Why: "is a full-text index", TextOnly: true}},
		{Medium: LanceDB, Format: "lance", Named: named("*.lance"), Blocks: lanceBlocks, Keeps: both, Unlisted: true},
		{Medium: LanceDB, Format: "lance", Named: named("_indices/*/*.idx"), Blocks: lanceBlocks},
		{Medium: LanceDB, Named: named("*.lance/_*/*")},
	},
	read: func(s *Stores) reader {
		noted := map[string]bool{}
		return reader{file: func(f file, _ []byte) error {
			// The name starts with the number of the fragment whose rows it marks.
			fragment, _, _ := strings.Cut(path.Base(f.name), "-")
			if key := path.Join(path.Dir(f.path), fragment); named("_deletions/[0-9]*-*")(f.name) && !noted[key] {
				noted[key] = true
				s.recognise(string(LanceDB))
				s.Remnants = append(s.Remnants, Remnant{
					Item: residue.Item{ID: "fragment " + fragment}, Unnamed: true, Kinds: textOnly, Path: f.path, Offset: -1, Medium: LanceDB,
					Shown: "this file marks rows as deleted, and the table's data file keeps them whole",
				})
			}
			return nil
		}}
	},
}

var lanceBlocks = []*codec.Block{&codec.Lance, &codec.Frames}
