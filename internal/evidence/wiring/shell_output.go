package wiring

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// output returns what the programs that compute paths and lists would print.
func (s *shell) output(name string, args []string, stdin string) string {
	set, operands := options(args, "", false)
	first := argument(operands, 0)
	var lines []string
	switch name {
	case "echo":
		lines = []string{strings.Join(operands, " ")}
	case "printf":
		lines = operands[min(1, len(operands)):]
	case "pwd":
		lines = []string{s.dir}
	case "dirname":
		lines = []string{parent(first)}
	case "basename":
		lines = []string{strings.TrimSuffix(path.Base(first), argument(operands, 1))}
	case "realpath", "readlink":
		lines = []string{s.abs(first)}
	case "which", "command":
		lines = []string{first}
	case "sort", "uniq", "tr", "tee":
		return stdin
	case "cat":
		if len(operands) == 0 {
			return stdin
		}
		return s.content(first)
	case "ls":
		lines = s.ls(operands)
	case "find":
		lines = s.find(args)
	case "git":
		lines = s.git(args)
	case "grep", "egrep":
		pattern, err := regexp.Compile(strings.ReplaceAll(first, `\|`, "|"))
		if len(operands) > 1 {
			stdin = s.content(operands[1])
		}
		if err != nil || hasHole(first+stdin) {
			return hole
		}
		inverted := len(given(set, "-v -vE -Ev")) > 0
		lines = slices.DeleteFunc(strings.Split(stdin, "\n"), func(line string) bool { return pattern.MatchString(line) == inverted })
	case "true", ":", "test", "[", "unset", "shopt":
		return ""
	default:
		return hole
	}
	return strings.Join(lines, "\n") + "\n"
}

// content returns the text of a small file of the tree.
func (f frame) content(name string) string {
	if files := f.files(name); len(files) == 1 && !hasHole(name) && len(f.text(files[0])) <= maxParsed {
		return f.text(files[0])
	}
	return hole
}

func (f frame) ls(operands []string) (names []string) {
	if len(operands) == 0 {
		operands = []string{"."}
	}
	for _, operand := range operands {
		if entries := f.expandGlob(operand + "/*"); len(entries) > 0 && len(operands) == 1 {
			return mapped(entries, path.Base)
		}
		names = append(names, operand)
	}
	return names
}

func (f frame) git(args []string) (lines []string) {
	_, operands := options(args, "-C", false)
	switch {
	case slices.Contains(args, "--show-toplevel"):
		return []string{root}
	case argument(operands, 0) != "ls-files":
		return []string{hole}
	}
	for _, file := range f.under(".") {
		name := f.spell(file, "")
		if len(operands) == 1 || slices.ContainsFunc(operands[1:], func(spec string) bool {
			return wildcard(spec, name) || strings.HasPrefix(name, path.Clean(spec)+"/")
		}) {
			lines = append(lines, name)
		}
	}
	return lines
}
