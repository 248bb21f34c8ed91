package wiring

import (
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// run follows one command, and returns what it prints.
func (s *shell) run(argv []string, stdin string) string {
	args := argv[1:]
	if fn := s.functions.get(argv[0]); fn != nil {
		return s.callFunction(argv[0], fn, args, stdin)
	}
	var operands []string
	if lex.OneOf(argv[0], "cd pushd read mapfile readarray trap") {
		_, operands = options(args, "-d -n -u -p", false)
	}
	switch argv[0] {
	case "pushd":
		s.pushed = append(s.pushed, s.dir)
		fallthrough
	case "cd":
		if dir := argument(append(operands, hole), 0); dir == "-" {
			s.dir, s.oldDir = s.oldDir, s.dir
		} else {
			s.dir, s.oldDir = s.abs(dir), s.dir
		}
	case "popd":
		if n := len(s.pushed); n > 0 {
			s.dir, s.pushed = s.pushed[n-1], s.pushed[:n-1]
		}
	case "exit", "return":
		s.stopped = true
	case "shift":
		if n, err := strconv.Atoi(argument(append(args, "1"), 0)); err != nil || s.branches > 0 {
			s.mayHaveShifted = true
		} else {
			s.args = shifted(s.args, n)
		}
	case "set":
		if argument(args, 0) == "--" {
			s.args, s.mayHaveShifted = args[1:], false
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
		if len(args) > 1 {
			defer func(own []string) { s.args = own }(s.args)
			s.args = args[1:]
		}
		s.resolve(argument(args, 0), lex.Shell, s.include)
	default:
		if s.command(argv, stdin); s.captured {
			return s.output(argv[0], args, stdin)
		}
	}
	return ""
}

func (s *shell) callFunction(name string, fn *function, args []string, stdin string) string {
	s.spend(10)
	caller := *s
	s.functions.set(name, nil) // a recursive call adds nothing
	s.Path, s.text, s.firstLine, s.args, s.branches, s.locals = fn.file, fn.text, fn.firstLine, args, 0, variables{}
	s.mayHaveShifted = false
	out := s.statement(fn.body, stdin)
	s.restore(s.locals)
	s.functions.set(name, fn)
	s.Path, s.text, s.firstLine, s.args, s.branches, s.locals = caller.Path, caller.text, caller.firstLine, caller.args, caller.branches, caller.locals
	s.stopped, s.mayHaveShifted = false, caller.mayHaveShifted
	return out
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
