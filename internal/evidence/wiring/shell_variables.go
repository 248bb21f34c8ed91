package wiring

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// layers holds the variables or functions of a shell. A subshell puts a layer of its own over those of its parent.
type layers[V any] struct {
	own   map[string]V
	under *layers[V]
}

func (l *layers[V]) get(name string) (value V) {
	for found := false; l != nil && !found; l = l.under {
		value, found = l.own[name]
	}
	return value
}

func (l *layers[V]) set(name string, value V) {
	if l.own == nil {
		l.own = map[string]V{}
	}
	l.own[name] = value
}

// declare follows local, export and their kin.
func (s *shell) declare(cmd *syntax.DeclClause) {
	isLocal := cmd.Variant.Value == "local"
	for _, assign := range cmd.Args {
		if isLocal && s.locals != nil {
			s.hide(s.locals, assign)
		}
		if name := s.assign(assign, isLocal); cmd.Variant.Value == "export" {
			s.export(name)
		}
	}
}

// setForCommand performs the assignments before a command's name, which last only while it runs.
func (s *shell) setForCommand(assigns []*syntax.Assign) (undo func()) {
	env, hidden := s.env, variables{}
	for _, assign := range assigns {
		s.hide(hidden, assign)
		s.export(s.assign(assign, true))
	}
	return func() {
		s.restore(hidden)
		s.env = env
	}
}

func (s *shell) export(name string) {
	if values := s.vars.get(name); values != nil {
		s.env = s.env.with(variables{name: values})
	}
}

// hide keeps, for restore, the values that a variable has before its first assignment.
func (s *shell) hide(hidden variables, a *syntax.Assign) {
	if a.Name == nil {
		return
	}
	if _, kept := hidden[a.Name.Value]; !kept {
		hidden[a.Name.Value] = s.vars.get(a.Name.Value)
	}
}

func (s *shell) restore(hidden variables) {
	for name, values := range hidden {
		s.vars.set(name, values)
	}
}

// assign performs an assignment and returns the variable's name.
func (s *shell) assign(a *syntax.Assign, fresh bool) string {
	if a.Name == nil {
		return ""
	}
	name, values := a.Name.Value, []string{""}
	switch {
	case a.Naked:
		return name
	case a.Array != nil:
		var words []*syntax.Word
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				words = append(words, element.Value)
			}
		}
		values = nil
		for _, fields := range s.lines(words) {
			values = append(values, strings.Join(fields, separator))
		}
	case a.Value != nil:
		values = s.parts(a.Value.Parts, true)
	}
	switch old := s.vars.get(name); {
	case old != nil && (a.Append && a.Array != nil || a.Index != nil):
		values = product(product(old, []string{separator}), values)
	case old != nil && a.Append:
		values = product(old, values)
	case s.branches > 0 && !fresh:
		values = slices.Concat(values, old[:min(len(old), 16)])
	}
	s.vars.set(name, distinct(values))
	return name
}

// variable returns the values of a name, or nil if nothing sets it.
func (s *shell) variable(name string) []string {
	switch name {
	case "0":
		return []string{s.self}
	case "BASH_SOURCE":
		return []string{rooted(s.Path)}
	case "PWD":
		return []string{s.dir}
	case "GITHUB_WORKSPACE", "CI_PROJECT_DIR":
		return []string{root}
	case "@", "*":
		if s.mayHaveShifted {
			return append(s.argumentsFrom(nil), "")
		}
		return []string{strings.Join(s.args, separator)}
	}
	if c := byteAt(name, 0); c < '0' || c > '9' {
		return s.vars.get(name)
	}
	if n, _ := strconv.Atoi(name); n >= 1 && n <= len(s.args) && s.args[n-1] != hole {
		if s.mayHaveShifted {
			return distinct(slices.Clone(s.args[n-1 : min(len(s.args), n-1+mostArguments)]))
		}
		return []string{s.args[n-1]}
	}
	return nil
}

func (s *shell) parameter(p *syntax.ParamExp) []string {
	if p.Param == nil || p.Length || p.Excl || p.Slice != nil && p.Param.Value != "@" {
		return []string{hole}
	}
	values := s.variable(p.Param.Value)
	if p.Slice != nil && len(s.args) > 0 {
		values = s.argumentsFrom(p.Slice.Offset)
	}
	if index, ok := p.Index.(*syntax.Word); p.Index != nil && (!ok || index.Lit() != "@" && index.Lit() != "*") && values != nil {
		values = strings.Split(strings.Join(values, separator), separator)
		if ok {
			if n, err := strconv.Atoi(index.Lit()); err == nil {
				values = []string{argument(values, n)}
			}
		}
	}
	if p.Exp != nil && (values == nil || values[0] == "") {
		switch p.Exp.Op {
		case syntax.AssignUnset, syntax.AssignUnsetOrNull:
			s.vars.set(p.Param.Value, []string{s.document(p.Exp.Word)})
			return s.vars.get(p.Param.Value)
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
			return []string{s.document(p.Exp.Word)}
		}
	}
	switch c := byteAt(p.Param.Value, 0); {
	case values == nil:
		return []string{hole}
	case s.mayHaveShifted && (c == '@' || c >= '1' && c <= '9') && p.Exp != nil && (p.Exp.Op == syntax.DefaultUnset || p.Exp.Op == syntax.DefaultUnsetOrNull):
		return append(values, s.document(p.Exp.Word))
	case p.Repl != nil:
		old, by, n := s.document(p.Repl.Orig), s.document(p.Repl.With), 1
		if p.Repl.All {
			n = -1
		}
		return mapped(values, func(value string) string { return replaced(value, strings.TrimPrefix(old, `\`), by, n) })
	case p.Exp != nil:
		operand := s.document(p.Exp.Word)
		return mapped(values, func(value string) string { return operate(p.Exp.Op, value, operand) })
	}
	return values
}

// mostArguments bounds those that are tried for a place that is not known.
const mostArguments = 16

// argumentsFrom returns the values of ${@:offset}. An offset that is not known may be that of any of the first arguments.
func (s *shell) argumentsFrom(offset syntax.ArithmExpr) (values []string) {
	from := func(n int) string { return strings.Join(shifted(s.args, n-1), separator) }
	switch n, known := s.number(offset); {
	case known && n < 0:
		return []string{from(len(s.args) + 1 + n)}
	case known:
		return []string{from(n)}
	}
	for n := range min(len(s.args), mostArguments) {
		values = append(values, from(n+1))
	}
	return distinct(values)
}

// number returns the number that an expression spells out or expands to.
func (s *shell) number(expression syntax.ArithmExpr) (n int, known bool) {
	switch e := expression.(type) {
	case *syntax.Word:
		values := s.parts(e.Parts, true)
		n, err := strconv.Atoi(argument(values, 0))
		return n, err == nil && len(values) == 1
	case *syntax.UnaryArithm:
		n, known = s.number(e.X)
		return -n, known && e.Op == syntax.Minus
	}
	return 0, false
}

// shifted drops n arguments. A hole may stand for any number of them, so it stays.
func shifted(args []string, n int) []string {
	for ; n > 0 && len(args) > 0 && args[0] != hole; n-- {
		args = args[1:]
	}
	return args
}

// operate applies ${value#operand} and its kin.
func operate(op syntax.ParExpOperator, value, operand string) string {
	const longestPath = 1024
	if op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull {
		return operand
	}
	for n := 0; n <= len(value) && len(value) <= longestPath; n++ {
		short, long := n, len(value)-n
		switch {
		case op == syntax.RemSmallPrefix && wildcard(operand, value[:short]):
			return value[short:]
		case op == syntax.RemLargePrefix && wildcard(operand, value[:long]):
			return value[long:]
		case op == syntax.RemSmallSuffix && wildcard(operand, value[long:]):
			return value[:long]
		case op == syntax.RemLargeSuffix && wildcard(operand, value[short:]):
			return value[:short]
		}
	}
	return value
}
