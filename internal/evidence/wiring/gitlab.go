package wiring

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// gitLabConfig is a pipeline with its local includes, by top-level key.
type gitLabConfig struct {
	keys     map[string][]node
	included map[string]bool
}

// gitLab reads one job of a GitLab pipeline, or all. A hidden job runs only through those that extend it.
func (f frame) gitLab(name, only string) {
	f.enter(name, "", []string{only}, func(f frame) {
		c := gitLabConfig{map[string][]node{}, map[string]bool{}}
		c.include(f)
		for _, id := range sortedKeys(c.keys) {
			if !strings.HasPrefix(id, ".") && (only == "" || only == id) &&
				!lex.OneOf(id, "default include stages variables workflow image services cache before_script after_script spec") {
				f.Unit = id
				c.job(f, id)
			}
		}
	})
}

func (c gitLabConfig) include(f frame) {
	if c.included[f.Path] {
		return
	}
	c.included[f.Path] = true
	doc := f.document()
	for key, value := range doc.pairs() {
		c.keys[key] = append(c.keys[key], value)
	}
	for _, item := range doc.get("include").items() {
		if item.get("project").present() || item.get("remote").present() || item.get("component").present() {
			f.mayRunTests() // by the jobs of another project
		}
	}
	for _, f.Path = range localIncludes(f, doc.get("include")) {
		c.include(f)
	}
}

func localIncludes(f frame, include node) (files []string) {
	for _, item := range include.items() {
		if name := item.text() + item.get("local").text(); name != "" {
			files = append(files, f.files(rooted(strings.Replace(name, "**.", "**/*.", 1)))...)
		}
	}
	return files
}

// inherited lists the values that a job and the jobs that it extends give to a key, the one in force first.
func (c gitLabConfig) inherited(id, key string, depth int) (values []node) {
	const maxExtends = 11 // GitLab's own limit
	for _, job := range c.keys[id] {
		if value := job.get(key); value.present() {
			values = append(values, value)
		}
		for _, base := range slices.Backward(job.get("extends").texts()) {
			if depth < maxExtends {
				values = append(values, c.inherited(base, key, depth+1)...)
			}
		}
	}
	return values
}

// switchedOff reports whether a job says "when: never", itself or in each of its rules.
func (c gitLabConfig) switchedOff(id string) bool {
	if rules := c.inherited(id, "rules", 0); len(rules) > 0 && len(rules[0].items()) > 0 {
		return !slices.ContainsFunc(rules[0].items(), func(rule node) bool { return rule.get("when").text() != "never" })
	}
	when := c.inherited(id, "when", 0)
	return len(when) > 0 && when[0].text() == "never"
}

func (c gitLabConfig) job(f frame, id string) {
	if c.switchedOff(id) {
		return
	}
	env := variables{}
	for _, block := range slices.Backward(append(c.inherited(id, "variables", 0), c.keys["variables"]...)) {
		for name, value := range block.pairs() {
			text := value.text() + value.get("value").text()
			if strings.Contains(text, "$") {
				f.env = env
				text = strings.TrimSpace(f.printed(`echo "` + strings.ReplaceAll(text, `"`, "") + `"`))
			}
			env[name] = []string{text}
		}
	}
	for _, parallel := range c.inherited(id, "parallel", 0) {
		matrix := variables{}
		for _, row := range parallel.get("matrix").items() {
			for name, values := range row.pairs() {
				matrix[name] = append(matrix[name], values.texts()...)
			}
		}
		for name, values := range matrix {
			if values != nil {
				env[name] = values
			}
		}
	}
	f.env = env
	s := f.newShell(nil)
	for _, key := range []string{"before_script", "script", "after_script"} {
		if scripts := slices.Concat(c.inherited(id, key, 0), c.inherited("default", key, 0), c.keys[key]); len(scripts) > 0 {
			if key == "after_script" {
				s = f.newShell(nil)
			}
			c.script(s, scripts[0], 0)
		}
	}
	for _, trigger := range c.inherited(id, "trigger", 0) {
		for _, child := range localIncludes(f, trigger.get("include")) {
			f.at(trigger.line()).gitLab(child, "")
		}
	}
}

// script follows a job's commands, which share one shell.
func (c gitLabConfig) script(s *shell, n node, depth int) {
	switch {
	case depth > maxDepth/10:
	case n.is(yaml.ScalarNode):
		s.Path = n.f.Path
		s.eval(n.text(), n.line())
	case n.is(yaml.SequenceNode) && n.raw.Tag == "!reference":
		keys := n.texts()
		for _, job := range c.keys[argument(keys, 0)] {
			c.script(s, job.get(keys[min(1, len(keys)):]...), depth+1)
		}
	case n.is(yaml.SequenceNode):
		for _, item := range n.items() {
			c.script(s, item, depth+1)
		}
	}
}
