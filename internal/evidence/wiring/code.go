package wiring

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// runCode follows the imports and the process calls of source that starts at the frame's line.
func (f frame) runCode(source string, lang lex.Language, args []string) {
	text := code{source, lang, f.library}
	f.running(f.outlines.get(text, len(source), func() *outline { return text.outline(new(lex.Lexer), text.skim()) }), args).followAll()
}

// followAll follows the imports and the calls of the program's live code.
func (p *program) followAll() {
	if !p.spend(1 + len(p.source)/1024) {
		return
	}
	for _, c := range p.calls {
		if p.runs(c) {
			p.setUp(c)
		}
	}
	for _, statement := range p.imports {
		if !p.runs(statement) {
			continue
		}
		switch last := &statement.tokens[len(statement.tokens)-1]; {
		case p.lang == lex.Python:
			p.site(statement).importStatement(statement.tokens)
		case p.lang == lex.JavaScript && !lex.At(statement.tokens, 1).Is("type"):
			if i := lex.Index(statement.tokens, "from"); i > 0 {
				last = lex.At(statement.tokens, i+1)
			}
			p.site(statement).importJS(p.home(), last.Text)
		}
	}
	for _, c := range p.calls {
		if p.runs(c) {
			p.follow(c)
		}
	}
}

// site returns the frame at an expression.
func (p *program) site(e expression) frame {
	first, last := e.tokens[0], e.tokens[len(e.tokens)-1]
	return p.at(p.Line + first.Line).calling(p.source[first.From:max(first.From, last.To)])
}

// setUp applies the calls that change where later ones look for files.
func (p *program) setUp(c call) {
	name, qualifier := p.called(c)
	moves := name == "chdir" || name == "Chdir"
	if !moves && (qualifier != "path" || !lex.OneOf(name, "insert append") || !c.tokens[0].Is("sys")) {
		return
	}
	switch args, _ := c.arguments(); {
	case len(args) == 0:
	case moves:
		p.dir = p.abs(p.evaluate(args[len(args)-1]).texts()[0])
	default:
		p.addPythonPath(p.evaluate(args[len(args)-1]).texts())
	}
}

func isProcessName(name string) bool {
	switch name {
	case "run", "call", "check_call", "check_output", "Popen", "getoutput", "getstatusoutput", "system", "popen", "execv", "execvp", "run_always",
		"create_subprocess_exec", "create_subprocess_shell", "exec", "execSync", "execFile", "execFileSync", "spawn", "spawnSync", "fork",
		"execa", "execaSync", "execaCommand", "execaCommandSync", "$", "Command", "CommandContext":
		return true
	}
	return false
}

// isProcessCall reports whether the call surely starts a process.
func (p *program) isProcessCall(c call) bool {
	name, qualifier := p.called(c)
	switch {
	case !isProcessName(name):
		return false
	case len(c.tokens) > 2:
		return lex.OneOf(qualifier, "subprocess sp os child_process childProcess cp exec shell Bun") ||
			strings.Contains(name, "subprocess") || strings.HasSuffix(name, "Sync") || lex.OneOf(name, "execFile spawn") && p.lang == lex.JavaScript
	}
	return p.functions[name] == nil && (name != "exec" || p.lang != lex.Python)
}

func (p *program) follow(c call) {
	name, qualifier := p.called(c)
	if !p.followed(name) || p.isDatabase(qualifier) {
		return
	}
	args, keywords := c.arguments()
	if list, given := keywords["args"]; given && len(args) == 0 {
		args = []expression{list}
	}
	if len(args) == 0 {
		return
	}
	each := func(e expression, visit func(frame, string)) {
		for _, text := range p.evaluate(e).texts() {
			visit(p.site(c), text)
		}
	}
	switch {
	case p.lang == lex.JavaScript && lex.OneOf(name, "require import") && qualifier == "":
		each(args[0], func(f frame, text string) { f.importJS(p.home(), text) })
	case p.lang == lex.Python && lex.OneOf(name, "import_module __import__ run_module"):
		each(args[0], func(f frame, module string) {
			if base, given := keywords["package"]; strings.HasPrefix(module, ".") && (given || len(args) > 1) {
				if !given {
					base = args[1]
				}
				if base := p.evaluate(base).texts()[0]; base != hole {
					module = base + module
				}
			}
			f.importPython(module, nil)
		})
	case lex.OneOf(name, "run_path spec_from_file_location SourceFileLoader load_source"):
		each(args[min(len(args)-1, 1)], func(f frame, file string) { f.execute(file, lex.Python, nil) })
	case p.lang == lex.Python && name == "exec":
		if file, found := fileRead(args[0].tokens); found {
			each(expression{file, c.scope}, func(f frame, file string) { f.execute(file, lex.Python, nil) })
		}
	case name == "main" && qualifier == "pytest":
		p.start(p.site(c), c, []string{"pytest"})
	case name == "fork" && p.isProcessCall(c):
		p.start(p.site(c), c, []string{"node"})
	case p.isProcessCall(c):
		p.start(p.site(c), c, nil)
	case p.functions[name] != nil, c.tokens[0].Kind == lex.String: // the exec of a regular expression
	case namedAsRunner(name):
		// By its name alone this is a helper that starts a process. Those of nox and Invoke are known to.
		f := p.site(c)
		if f.library = true; !lex.OneOf(qualifier, "session s c ctx") {
			f = f.unsure()
		}
		p.start(f, c, nil)
	}
}

// followed reports whether a call of this name may load a module or start a process.
func (c code) followed(name string) bool {
	switch name {
	case "require", "import":
		return c.lang == lex.JavaScript
	case "import_module", "__import__", "spec_from_file_location", "SourceFileLoader", "load_source", "main":
		return true
	}
	return namedAsRunner(name) || isProcessName(name)
}

// isDatabase recognises an object whose execute or run takes a query, and no command line.
func (c code) isDatabase(name string) bool {
	name = strings.TrimLeft(name, "_")
	return lex.OneOf(name, "cursor cur conn connection db database tx txn driver") || name == "session" && !strings.Contains(c.source, "nox")
}

// namedAsRunner recognises names such as run, run_script and execCommand.
func namedAsRunner(name string) bool {
	name = strings.TrimLeft(name, "_")
	end := 0
	for end < len(name) && 'a' <= name[end] && name[end] <= 'z' {
		end++
	}
	switch name[:end] {
	case "run", "exec", "execute", "spawn", "shell", "sh", "invoke", "launch":
		return true
	}
	return false
}

// fileRead returns the path in open(path).read() or path.read_text(), also within compile().
func fileRead(tokens []lex.Token) ([]lex.Token, bool) {
	args := lex.Split(lex.At(tokens, 1).Inner, ",")
	switch {
	case lex.At(tokens, 0).Is("compile") && len(args) > 0:
		return fileRead(args[0])
	case lex.At(tokens, 0).Is("open") && len(args) > 0:
		return args[0], true
	}
	return tokens[:max(len(tokens)-3, 0)], lex.At(tokens, len(tokens)-2).Is("read_text")
}

// start follows a process whose command line is the call's arguments after the prefix.
func (p *program) start(f frame, c call, prefix []string) {
	args, keywords := c.arguments()
	if name, _ := c.name(); name == "CommandContext" && len(args) > 0 {
		args = args[1:]
	} else if list, given := keywords["args"]; given {
		args = append(args, list)
	}
	dirs := []string{f.dir}
	if dir, given := keywords["cwd"]; given {
		dirs = p.evaluate(dir).texts()
	} else if p.lang == lex.Go && p.top.bindings[".Dir"] != nil {
		dirs = append(dirs, p.variable(".Dir", p.top).texts()...)
	}
	var words []values
	for _, arg := range args {
		_, _, isCallback := lex.Lambda(arg.tokens)
		switch v := p.evaluate(arg); {
		case len(v) > 0 && v[0].keys != nil:
			if slices.Contains(v[0].keys, "cwd") {
				dirs = v.pick("cwd").texts()
			}
		case !isCallback:
			words = append(words, v)
		}
	}
	for _, line := range listValue(words...).words(0) {
		argv := slices.Concat(prefix, fieldsOf(line))
		for _, dir := range dirs[:min(len(dirs), 32)] {
			if len(argv) > 0 && strings.ContainsAny(argv[0], " \n") {
				f.in(dir).shell(argv[0])
			} else {
				f.in(dir).command(argv, "")
			}
		}
	}
}
