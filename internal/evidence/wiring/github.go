package wiring

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

func (f frame) workflowEntry(name, job string) { f.workflow(name, job, nil) }

// workflow reads one job of a GitHub workflow, or all. inputs is nil unless another workflow calls it.
func (f frame) workflow(name, only string, inputs variables) {
	f.dir = root
	f.enter(name, "", []string{only, fmt.Sprint(inputs, inputs == nil)}, func(f frame) {
		doc := f.document()
		on := doc.get("on")
		triggers, context := on.texts(), variables{"github.workspace": {root}}
		for trigger, settings := range on.pairs() {
			triggers = append(triggers, trigger)
			declareInputs(context, settings.get("inputs"))
		}
		if inputs == nil && slices.Equal(triggers, []string{"workflow_call"}) {
			if f.tracesTests() && f.calledByWorkflow(name) {
				return
			}
			// Only another repository can still call it.
			f = f.at(on.line()).calling("on: workflow_call").unsure()
		}
		f.exact = f.tracesTests() && inputs != nil
		f, context = f.withEnv(doc.get("env"), context.with(inputs))
		for id, job := range doc.get("jobs").pairs() {
			if f.Unit = id; (only == "" || only == id) && !switchedOff(job) {
				byDefault := func(key string) string {
					return cmp.Or(job.get("defaults", "run", key).text(), doc.get("defaults", "run", key).text())
				}
				f.job(job, stepDefaults{byDefault("working-directory"), byDefault("shell")}, context)
			}
		}
	})
}

func (f frame) calledByWorkflow(name string) bool {
	return slices.ContainsFunc(f.below(".github/workflows/"), func(other string) bool { return strings.Contains(f.text(other), "./"+name) })
}

// decoded returns the value that ${{ fromJSON(inputs.NAME) }} stands for, or else the node itself.
func (n node) decoded(context variables) node {
	call, isCall := strings.CutPrefix(strings.ToLower(strings.Trim(n.text(), "${} \n")), "fromjson(")
	for name, values := range context {
		if isCall && strings.ToLower(name)+")" == call && len(values) == 1 && !hasHole(values[0]) {
			if raw, _ := ParseYAML(values[0]); raw != nil {
				return n.wrap(raw)
			}
		}
	}
	return n
}

func declareInputs(context variables, inputs node) {
	for name, input := range inputs.pairs() {
		for _, value := range append(input.get("default").texts(), input.get("options").texts()...) {
			context["inputs."+name] = append(context["inputs."+name], filledIn(value, context)...)
		}
	}
}

// switchedOff recognises "if: false", also with further conditions after or before an &&.
func switchedOff(n node) bool {
	condition := n.get("if").text()
	return !strings.Contains(condition, "||") &&
		slices.ContainsFunc(strings.Split(condition, "&&"), func(part string) bool { return strings.Trim(part, "${} \n") == "false" })
}

// stepDefaults holds for the steps that do not say otherwise.
type stepDefaults struct{ dir, shell string }

func (f frame) job(job node, defaults stepDefaults, context variables) {
	context = context.with(nil)
	for key, values := range job.get("strategy").decoded(context).get("matrix").decoded(context).pairs() {
		for _, value := range values.decoded(context).items() {
			switch key {
			case "include":
				flatten(context, "matrix", value)
			case "exclude":
			default:
				flatten(context, "matrix."+key, value)
			}
		}
	}
	f, context = f.withEnv(job.get("env"), context)
	if uses := job.get("uses"); strings.HasPrefix(uses.text(), "./") {
		f.at(uses.line()).workflow(path.Clean(uses.text()), "", arguments(job.get("with"), context))
	} else if workflow, _, _ := strings.Cut(path.Base(uses.text()), "."); uses.present() && (namesTests(f.Unit, workflow) || holdsWord(workflow, "ci")) {
		f.mayRunTests() // by a workflow of another repository
	}
	if defaults.shell == "" && strings.Contains(strings.Join(filledIn(job.get("runs-on").text(), context), " "), "windows") {
		defaults.shell = "pwsh"
	}
	f.runSteps(job.get("steps"), defaults, context)
}

// flatten adds a value to the context, and each of its fields under a dotted name.
func flatten(context variables, name string, value node) {
	if value.is(yaml.ScalarNode) {
		context[name] = append(slices.Clip(context[name]), filledIn(value.text(), context)...)
	}
	for key, field := range value.pairs() {
		flatten(context, name+"."+key, field)
	}
}

// filledIn returns each text that results from filling in the ${{ }} expressions.
func filledIn(text string, context variables) []string {
	// An expression has one value in all its places.
	texts := []string{text}
	for _, rest := range strings.Split(text, "${{")[1:] {
		expression, _, closed := strings.Cut(rest, "}}")
		written := "${{" + expression + "}}"
		if !closed || !strings.Contains(texts[0], written) {
			continue
		}
		var filled []string
		size := 0
		for _, value := range valuesOf(expression, context) {
			for _, text := range texts {
				if size += len(text) + len(value); len(filled) > 0 && (len(filled) > maxChoices || size > maxText) {
					value = hole
				}
				filled = append(filled, replaced(text, written, value, -1))
			}
			if value == hole && size > maxText || len(filled) > maxChoices {
				break
			}
		}
		texts = filled
	}
	return texts
}

func valuesOf(expression string, context variables) (values []string) {
	for operand := range strings.SplitSeq(expression, "||") {
		operand = strings.TrimSpace(operand[strings.LastIndex(operand, "&")+1:])
		if strings.HasPrefix(operand, "'") {
			values = append(values, strings.Trim(operand, "'"))
		} else {
			values = append(values, context[strings.TrimPrefix(operand, "github.event.")]...)
		}
	}
	if values == nil {
		return []string{hole}
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func (f frame) withEnv(env node, context variables) (frame, variables) {
	for name, value := range env.pairs() {
		values := filledIn(value.text(), context)
		f.env, context = f.env.with(variables{name: values}), context.with(variables{"env." + name: values})
		f.spend(len(context) / 16)
	}
	return f, context
}

func arguments(with node, context variables) variables {
	inputs := variables{}
	for name, value := range with.pairs() {
		inputs["inputs."+name] = filledIn(value.text(), context)
	}
	return inputs
}

// runSteps follows steps. The plain command lines of PowerShell read as sh.
func (f frame) runSteps(steps node, defaults stepDefaults, context variables) {
	checkout := "."
	for _, step := range steps.items() {
		if switchedOff(step) {
			continue
		}
		f, context := f.withEnv(step.get("env"), context)
		run, uses := step.get("run"), step.get("uses")
		if strings.HasPrefix(uses.text(), "actions/checkout") && !step.get("with", "repository").present() {
			checkout = path.Clean(step.get("with", "path").text())
		}
		if uses.present() {
			f.at(uses.line()).uses(uses.text(), step.get("with"), context)
		}
		for _, dir := range filledIn(cmp.Or(step.get("working-directory").text(), defaults.dir), context) {
			here := f.at(run.line()).in(dir)
			if checkout != "." {
				here.dir = path.Join(hole, strings.TrimPrefix(path.Clean(dir), checkout))
			}
			for _, script := range filledIn(run.text(), context) {
				switch shell, _, _ := strings.Cut(cmp.Or(step.get("shell").text(), defaults.shell), " "); {
				case strings.HasPrefix(shell, "python"):
					here.runCode(script, lex.Python, nil)
				case shell == "node":
					here.runCode(script, lex.JavaScript, nil)
				case lex.OneOf(shell, "pwsh powershell cmd") && f.parseShell(script) == nil:
					here.mentions(script)
				default:
					here.shell(script)
				}
			}
		}
	}
}

// uses follows a step that uses an action.
func (f frame) uses(action string, with node, context variables) {
	if strings.HasPrefix(action, "./") {
		for _, name := range []string{"action.yml", "action.yaml"} {
			if file := path.Join(action, name); f.Has(file) {
				f.action(file, arguments(with, context))
			}
		}
		return
	}
	if strings.HasPrefix(action, "pre-commit/action") {
		f.command([]string{"pre-commit"}, "")
	}
	if name, _, _ := strings.Cut(path.Base(action), "@"); (strings.Contains(name, "test") || strings.Contains(name, "jest")) &&
		!slices.ContainsFunc([]string{"report", "result", "summary", "comment", "setup", "install", "attest", "latest"}, func(word string) bool { return strings.Contains(name, word) }) {
		f.mayRunTests()
	}
	for key, value := range with.pairs() {
		for _, script := range filledIn(value.text(), context) {
			switch {
			case strings.HasPrefix(action, "actions/github-script") && key == "script":
				f.at(value.line()).runCode(script, lex.JavaScript, nil)
			case lex.OneOf(key, "run command cmd script"):
				f.at(value.line()).shell(script)
			}
		}
	}
}

// action reads an action that the repository defines.
func (f frame) action(name string, inputs variables) {
	f.enter(name, "", []string{fmt.Sprint(inputs)}, func(f frame) {
		doc := f.document()
		context := variables{"github.workspace": {root}, "github.action_path": {f.home()}}
		declareInputs(context, doc.get("inputs"))
		f.dir, f.env = root, f.env.with(variables{"GITHUB_ACTION_PATH": {f.home()}})
		f.runSteps(doc.get("runs", "steps"), stepDefaults{}, context.with(inputs))
		for key, value := range doc.get("runs").pairs() {
			if file := path.Join(path.Dir(name), value.text()); key == "image" && f.Has(file) {
				f.at(value.line()).dockerfile(file, "")
			} else if lex.OneOf(key, "main pre post entrypoint") && f.Has(file) {
				f.at(value.line()).runFile(file, lex.Unknown, nil)
			}
		}
	})
}
