package plan

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/report"
)

// wantsShown is how many of its checks' wants an item lists.
const wantsShown = 20

// Write writes the checklist as Markdown.
func (p *Plan) Write(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "# Evidence for an audit to Profile %s (%s)\n\n", p.profile, report.Plain(p.standard))
	if len(p.items) == 0 {
		out.WriteString("Nothing is missing. Run `wayaudit audit` with the same arguments for the verdict.\n")
	} else {
		out.WriteString(p.preface())
	}
	for _, i := range p.items {
		fmt.Fprintf(&out, "\n- [ ] **%s**\n", i.Title)
		for _, paragraph := range p.paragraphs(i) {
			out.WriteString("\n")
			for line := range strings.Lines(strings.TrimSpace(paragraph) + "\n") {
				out.WriteString(strings.TrimRight("  "+line, " \n") + "\n")
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (p *Plan) preface() string {
	text := "Please send what is listed here. It may hold people's memories, so use a private channel.\n" +
		"Paths that start with docs/ or adapters/ are in wayaudit's own repository.\n"
	if len(p.systems) == 0 {
		return text + "No known system was recognised, so the instructions are general.\n"
	}
	var names []string
	for _, s := range p.systems {
		names = append(names, s.Name)
	}
	return text + "The commands are for " + strings.Join(names, " and ") + ".\n"
}

func (p *Plan) paragraphs(i *item) []string {
	needed := fmt.Sprintf("%d checks need it.", i.checks)
	if i.checks == 1 {
		needed = "1 check needs it."
	}
	paragraphs := []string{i.Why + "\n" + needed}
	if wants := joinFields(i.wants); len(wants) > 0 {
		// As a code block, since these lines may name the audited system's files.
		list := "In detail:\n"
		if i.supplied {
			list = "What was sent falls short:\n"
		}
		for _, want := range wants[:min(len(wants), wantsShown)] {
			list += "\n    " + report.Plain(want)
		}
		if more := len(wants) - wantsShown; more > 0 {
			list += fmt.Sprintf("\n    and %d more", more)
		}
		paragraphs = append(paragraphs, list)
	}
	paragraphs = append(paragraphs, p.instructions(i)...)
	if i.Give != "" {
		paragraphs = append(paragraphs, "The auditor passes it as "+i.Give+".")
	}
	return paragraphs
}

// joinFields says in one line for each format what many checks say of the fields that it lacks.
func joinFields(wants []string) (joined []string) {
	const lacks = " cannot express "
	fields := map[string][]string{}
	for _, want := range wants {
		format, rest, found := strings.Cut(want, lacks)
		if !found {
			joined = append(joined, want)
			continue
		}
		list, _, _ := strings.Cut(rest, ";")
		fields[format] = append(fields[format], strings.Split(list, ", ")...)
	}
	for _, format := range slices.Sorted(maps.Keys(fields)) {
		slices.Sort(fields[format])
		joined = append(joined, format+" has no place for "+strings.Join(slices.Compact(fields[format]), ", "))
	}
	if len(fields) > 0 {
		joined = append(joined, "to conform, the system must keep these fields and export them as in wayaudit's schemas/memory-item.schema.json")
	}
	return joined
}

func (p *Plan) instructions(i *item) (paragraphs []string) {
	for _, s := range p.systems {
		switch how := s.How[i.Name]; {
		case how == "":
		case len(p.systems) > 1:
			paragraphs = append(paragraphs, "For "+s.Name+":\n"+how)
		default:
			paragraphs = append(paragraphs, how)
		}
	}
	if len(paragraphs) == 0 {
		return []string{i.How}
	}
	return paragraphs
}
