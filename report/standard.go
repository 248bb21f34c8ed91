package report

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/standard"
)

// judgedBy names the standard beside the verdict, unless it is the default one.
func (r *Report) judgedBy() string {
	if len(r.StandardModified) == 0 {
		return when(r.StandardVersion != standard.Embedded().Label(), "judged by "+r.StandardVersion)
	}
	file := ""
	if i := slices.IndexFunc(r.Evidence, func(e gates.Evidence) bool { return e.Kind == "standard" }); i >= 0 {
		file = r.Evidence[i].Path
	}
	return join(" ", "judged by a modified standard", file, "(changed: "+strings.Join(r.StandardModified, ", ")+")")
}
