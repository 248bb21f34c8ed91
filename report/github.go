package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteGitHub writes the verdict and the findings as workflow commands, which
// GitHub Actions shows as annotations: the first ten of each level in a step.
func WriteGitHub(w io.Writer, r *Report, locate Locator) error {
	// Plain has already removed line breaks, which would need escapes too.
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var b strings.Builder
	command := func(level, properties, message string) {
		if level == levelNote {
			level = "notice"
		}
		fmt.Fprintf(&b, "::%s %s::%s\n", level, properties, data.Replace(Plain(message)))
	}
	command(r.level(), "title=wayaudit", r.headline())
	for _, a := range r.annotations() {
		path := locate(a.Path)
		command(a.level, join(",",
			when(path != "", "file="+property.Replace(Plain(path))),
			when(path != "" && a.Line > 0, "line="+strconv.Itoa(a.Line)),
			"title="+property.Replace(Plain(a.check)),
		), a.text()+". Fix: "+a.remedy)
	}
	for _, line := range append(r.remarks(), r.uncheckedSentence()) {
		fmt.Fprintln(&b, Plain(line))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
