package erasure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// describeHistory words every place in a repository's history that holds an
// item, as a format with its arguments: each path with its blobs, and each object that has no path.
func describeHistory(objects []residue.GitObject) (format string, args []any) {
	// A path is enough to rewrite the history by, so a file of many versions names only a few.
	const shortID, fewBlobs = 12, 3
	var places []string
	for len(objects) > 0 {
		first := objects[0]
		n := slices.IndexFunc(objects, func(o residue.GitObject) bool { return o.Path != first.Path })
		if n < 0 {
			n = len(objects)
		}
		if first.Path == "" {
			places, objects = append(places, first.Kind+" "+first.ID[:shortID]), objects[1:]
			continue
		}
		var ids []string
		for _, o := range objects[:min(n, fewBlobs)] {
			ids = append(ids, o.ID[:shortID])
		}
		if n > fewBlobs {
			ids = append(ids, fmt.Sprintf("%d more", n-fewBlobs))
		}
		places, args, objects = append(places, "%s (blob "+strings.Join(ids, ", ")+")"), append(args, checks.Name(first.Path)), objects[n:]
	}
	return "; the history holds it in " + strings.Join(places, ", "), args
}
