package wiring

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// shell is a shell process that takes every branch and starts no program.
type shell struct {
	frame
	// text is the code that runs, and firstLine is where it starts in the frame's file.
	text      string
	firstLine int
	self      string
	args      []string
	// mayHaveShifted says that any number of args may be gone, as after a loop over options.
	mayHaveShifted bool
	vars           layers[[]string]
	functions      layers[*function]
	// locals holds what the local variables of the running function hide. It is nil outside one.
	locals variables
	// pushed is the stack of pushd, and oldDir where cd - leads.
	pushed []string
	oldDir string
	// branches counts the enclosing conditions. Within one, an assignment adds
	// a value and does not replace the others.
	branches int
	// stopped is set by an exit or return that is not under a condition.
	stopped bool
	// captured is set where what a command prints is read by another.
	captured bool
}

// function is a shell function, with the code that defines it.
type function struct {
	body       *syntax.Stmt
	file, text string
	firstLine  int
}

// shell follows shell code that starts at the frame's line.
func (f frame) shell(text string, args ...string) { f.newShell(args).eval(text, f.Line) }

// printed is [frame.shell] for code whose output is used.
func (f frame) printed(text string) string { return f.newShell(nil).subshell().eval(text, f.Line) }

func (f frame) newShell(args []string) *shell {
	return &shell{frame: f, self: rooted(f.Path), oldDir: f.dir, args: args, vars: layers[[]string]{under: &layers[[]string]{own: f.env}}}
}

func (s *shell) eval(text string, firstLine int) string {
	if strings.TrimSpace(text) == "" || !s.spend(1+len(text)/64) {
		return ""
	}
	file := s.parseShell(text)
	if lang := lex.LanguageOf(s.Path); file == nil && lang != lex.Unknown && lang != lex.Shell {
		// A string that a program hands to a function such as execute is as often SQL. The file itself was read.
		s.at(firstLine).mentions(text)
		return ""
	} else if file == nil {
		s.at(firstLine).giveUp(text)
		return ""
	}
	outer, outerLine := s.text, s.firstLine
	defer func() { s.text, s.firstLine = outer, outerLine }()
	s.text, s.firstLine = text, firstLine
	return s.list(file.Stmts, "")
}

// parseShell returns nil unless the text is shell code.
func (t *tracer) parseShell(text string) *syntax.File {
	const maxOpen = 10_000 // the parser recurses at each bracket
	return t.shellCode.get(text, len(text), func() *syntax.File {
		if strings.Count(text, "(")+strings.Count(text, "{") > maxOpen {
			return nil
		}
		file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
		if err != nil {
			return nil
		}
		return file
	})
}

// subshell returns a copy whose changes do not reach s, and whose output is kept. s waits until the copy has ended.
func (s *shell) subshell() *shell {
	sub := *s
	sub.captured, sub.pushed, sub.locals = true, slices.Clip(s.pushed), nil
	sub.vars, sub.functions = layers[[]string]{under: &s.vars}, layers[*function]{under: &s.functions}
	return &sub
}

func (s *shell) list(stmts []*syntax.Stmt, stdin string) string {
	var out strings.Builder
	for _, stmt := range stmts {
		if !s.stopped && out.Len() < maxText {
			out.WriteString(s.statement(stmt, stdin))
		}
	}
	return out.String()
}

// maybe follows code that runs under a condition.
func (s *shell) maybe(stmts []*syntax.Stmt, stdin string) string {
	dir := s.dir
	s.branches++
	out := s.list(stmts, stdin)
	s.branches--
	if s.stopped {
		s.dir = dir
	} else if s.dir != dir {
		s.dir = hole
	}
	s.stopped = false
	return out
}

func (s *shell) statement(stmt *syntax.Stmt, stdin string) string {
	s.depth++
	defer func() { s.depth-- }()
	if s.statements++; s.depth > maxDepth || s.statements > maxStatements || !s.spend(1) {
		return hole
	}
	s.Line = s.firstLine + int(stmt.Pos().Line()) - 1
	for _, redirect := range stmt.Redirs {
		switch {
		case redirect.Hdoc != nil:
			stdin = s.document(redirect.Hdoc)
		case redirect.Op == syntax.WordHdoc:
			stdin = s.document(redirect.Word)
		case redirect.Op == syntax.RdrIn:
			stdin = s.input(redirect.Word)
		case redirect.Word != nil:
			s.substitutions(redirect.Word)
		}
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return s.call(cmd, stdin)
	case *syntax.BinaryCmd:
		return s.binary(cmd, stdin)
	case *syntax.Block:
		return s.list(cmd.Stmts, stdin)
	case *syntax.Subshell:
		return s.subshell().list(cmd.Stmts, stdin)
	case *syntax.IfClause:
		var out strings.Builder
		for ; cmd != nil; cmd = cmd.Else {
			s.list(cmd.Cond, stdin)
			holds, known := s.decided(cmd.Cond)
			if holds || !known {
				out.WriteString(s.maybe(cmd.Then, stdin))
			}
			if holds {
				break
			}
		}
		return out.String()
	case *syntax.CaseClause:
		var out strings.Builder
		s.substitutions(cmd.Word)
		for _, item := range cmd.Items {
			out.WriteString(s.maybe(item.Stmts, stdin))
		}
		return out.String()
	case *syntax.ForClause:
		return s.forLoop(cmd, stdin)
	case *syntax.WhileClause:
		return s.whileLoop(cmd, stdin)
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			s.functions.set(cmd.Name.Value, &function{cmd.Body, s.Path, s.text, s.firstLine})
		}
	case *syntax.DeclClause:
		s.declare(cmd)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return s.statement(cmd.Stmt, stdin)
		}
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		s.substitutions(cmd)
	}
	return ""
}

// literal returns the name of the command that a statement calls, if it is written out.
func literal(stmt *syntax.Stmt) string {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && !stmt.Negated {
		return call.Args[0].Lit()
	}
	return ""
}

// decided returns the value of a condition that is the command false or, in an exact frame, [[ a == b ]] of two fixed texts.
func (s *shell) decided(condition []*syntax.Stmt) (holds, known bool) {
	if len(condition) != 1 {
		return false, false
	}
	clause, ok := condition[0].Cmd.(*syntax.TestClause)
	if !ok || !s.exact || condition[0].Negated {
		return false, literal(condition[0]) == "false"
	}
	test, ok := clause.X.(*syntax.BinaryTest)
	if !ok || test.Op != syntax.TsMatch {
		return false, false
	}
	left, right := quotedText(test.X), quotedText(test.Y)
	known = !hasHole(left + right)
	return known && left == right, known
}

// quotedText returns the text of a word in double quotes with nothing to expand, or else a hole.
func quotedText(operand syntax.TestExpr) string {
	if word, ok := operand.(*syntax.Word); ok && len(word.Parts) == 1 {
		if quoted, ok := word.Parts[0].(*syntax.DblQuoted); ok {
			return cmp.Or((&syntax.Word{Parts: quoted.Parts}).Lit(), hole)
		}
	}
	return hole
}

func (s *shell) binary(cmd *syntax.BinaryCmd, stdin string) string {
	// A long chain nests to the left, and is no deeper for that.
	pipes, captured := cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll, s.captured
	s.depth, s.captured = s.depth-1, captured || pipes
	out := s.statement(cmd.X, stdin)
	s.depth, s.captured = s.depth+1, captured
	switch first := literal(cmd.X); {
	case pipes:
		return s.subshell().statement(cmd.Y, out)
	case s.stopped, cmd.Op == syntax.AndStmt && first == "false", cmd.Op == syntax.OrStmt && first == "true":
		return out
	case cmd.Op == syntax.AndStmt && lex.OneOf(literal(cmd.Y), "cd pushd popd"):
		return out + s.statement(cmd.Y, stdin)
	case cmd.Op == syntax.OrStmt && out != "" && !hasHole(out):
		s.maybe([]*syntax.Stmt{cmd.Y}, stdin)
		return out
	}
	return out + s.maybe([]*syntax.Stmt{cmd.Y}, stdin)
}

func (s *shell) forLoop(cmd *syntax.ForClause, stdin string) (out string) {
	loop, ok := cmd.Loop.(*syntax.WordIter)
	if !ok {
		return s.maybe(cmd.Do, stdin)
	}
	items := s.args
	if loop.InPos.IsValid() {
		items = slices.Concat(s.lines(loop.Items)...)
	}
	return s.repeat(items, cmd.Do, func(item string) { s.vars.set(loop.Name.Value, []string{item}) })
}

func (s *shell) whileLoop(cmd *syntax.WhileClause, stdin string) string {
	if len(cmd.Cond) > 0 {
		first := cmd.Cond[0]
		if either, ok := first.Cmd.(*syntax.BinaryCmd); ok {
			first = either.X
		}
		if literal(first) == "read" {
			lines := strings.FieldsFunc(stdin, func(r rune) bool { return r == '\n' })
			return s.repeat(lines, cmd.Do, func(line string) { s.statement(first, line) })
		}
	}
	s.list(cmd.Cond, stdin)
	return s.maybe(cmd.Do, stdin)
}

func (s *shell) repeat(items []string, body []*syntax.Stmt, bind func(string)) string {
	var out strings.Builder
	branches := s.branches
	s.branches = 0
	for _, item := range s.worthLooping(items) {
		if bind(item); out.Len() < maxText {
			out.WriteString(s.list(body, ""))
		}
		s.stopped = false
	}
	s.branches = branches
	return out.String()
}

func (s *shell) call(cmd *syntax.CallExpr, stdin string) string {
	if len(cmd.Args) == 0 {
		for _, assign := range cmd.Assigns {
			s.assign(assign, false)
		}
		return ""
	}
	if name := cmd.Args[0].Lit(); !s.captured && len(cmd.Assigns) == 0 && (name == "echo" || name == "printf") && s.functions.get(name) == nil {
		s.substitutions(cmd) // a message, as most of a script's commands are
		return ""
	}
	line, lines := s.Line, s.lines(cmd.Args)
	if len(cmd.Assigns) > 0 {
		defer s.setForCommand(cmd.Assigns)()
	}
	var out strings.Builder
	for _, argv := range lines {
		s.Line, s.Call = line, s.written(cmd.Args[0].Pos(), cmd.End())
		if len(argv) > 0 && out.Len() < maxText {
			out.WriteString(s.run(argv, stdin))
		}
	}
	return out.String()
}

func (s *shell) written(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(s.text))
	return s.text[min(int(from.Offset()), end):end]
}
