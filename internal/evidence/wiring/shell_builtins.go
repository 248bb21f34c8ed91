package wiring

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// run follows one command, and returns what it prints.
func (s *shell) run(argv []string, stdin string) string {
	args := argv[1:]
	if fn := s.functions.get(argv[0]); fn != nil {
		s.spend(10)
		caller := *s
		s.functions.set(argv[0], nil) // a recursive call adds nothing
		s.Path, s.text, s.firstLine, s.args, s.branches = fn.file, fn.text, fn.firstLine, args, 0
		out := s.statement(fn.body, stdin)
		s.functions.set(argv[0], fn)
		s.Path, s.text, s.firstLine, s.args, s.branches, s.stopped = caller.Path, caller.text, caller.firstLine, caller.args, caller.branches, false
		return out
	}
	var operands []string
	if lex.OneOf(argv[0], "cd pushd read mapfile readarray trap") {
		_, operands = options(args, "-d -n -u -p", false)
	}
	switch argv[0] {
	case "cd", "pushd":
		s.pushed = append(s.pushed, s.dir)
		if argument(operands, 0) != "-" {
			s.dir = s.abs(argument(append(operands, hole), 0))
			break
		}
		s.pushed = s.pushed[:len(s.pushed)-1]
		fallthrough
	case "popd":
		if n := len(s.pushed); n > 0 {
			s.dir, s.pushed = s.pushed[n-1], s.pushed[:n-1]
		}
	case "exit", "return":
		s.stopped = true
	case "shift":
		if len(s.args) > 0 && s.args[0] != hole {
			s.args = s.args[1:]
		}
	case "set":
		if argument(args, 0) == "--" {
			s.args = args[1:]
		}
	case "read":
		fields := strings.Fields(stdin)
		for i, name := range operands {
			s.vars.set(name, []string{argument(append(fields, hole), min(i, len(fields)))})
		}
		if len(operands) == 1 && len(fields) > 0 {
			s.vars.set(operands[0], []string{strings.Join(fields, " ")})
		}
	case "mapfile", "readarray":
		s.vars.set(argument(operands, 0), []string{strings.Join(strings.Fields(stdin), separator)})
	case "eval":
		// What an unknown program prints for eval sets up the environment.
		if code := strings.Join(args, " "); code != hole || !strings.Contains(s.Call, "$(") {
			return s.eval(code, s.Line)
		}
	case "trap":
		s.subshell().eval(argument(operands, 0), s.Line)
	case "source", ".":
		s.resolve(argument(args, 0), lex.Shell, s.include)
	default:
		if s.command(argv, stdin); s.captured {
			return s.output(argv[0], args, stdin)
		}
	}
	return ""
}

// include follows a file that is read into this shell.
func (s *shell) include(f frame, file string) {
	f.enter(file, "", []string{"source"}, func(frame) {})
	text := f.text(file)
	if f.doubt != s.doubt || len(text) > maxParsed {
		f.runFile(file, lex.Shell, s.args)
		return
	}
	outer := s.frame
	s.caller, s.Step = &outer, Step{Path: file}
	s.depth += maxDepth / 10
	s.eval(text, 1)
	s.caller, s.Step, s.depth, s.stopped = outer.caller, outer.Step, outer.depth, false
}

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

// parent is path.Dir for a path that may be a hole.
func parent(name string) string {
	if name == hole {
		return hole
	}
	return path.Dir(strings.TrimSuffix(name, "/"))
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
