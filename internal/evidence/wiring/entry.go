package wiring

import (
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// start queues the entry points.
func (t *tracer) start(scope Scope, g *Graph) {
	top := frame{tracer: t, dir: root}
	for _, entry := range scope.EntryPoints {
		glob, target, _ := strings.Cut(entry, ":")
		before := g.EntryPoints
		for _, name := range t.Files {
			if tree.Matches(glob, name) {
				g.EntryPoints++
				top.begin(name, target)
			}
		}
		if g.EntryPoints == before {
			g.Unmatched = append(g.Unmatched, entry)
		}
	}
	if len(scope.EntryPoints) > 0 {
		return
	}
	for _, name := range t.Files {
		if readerOf(name) != nil && !tree.MatchesAny(scope.Exclude, name) {
			g.EntryPoints++
			top.begin(name, "")
		}
	}
}

// begin reads one target of an entry point, or all that a person can ask for.
func (f frame) begin(name, target string) {
	switch read := readerOf(name); {
	case read != nil:
		read(f, name, target)
	case path.Ext(name) == ".mk":
		f.makeEntry(name, target)
	case path.Ext(name) == ".just":
		f.justEntry(name, target)
	case path.Ext(name) == ".dockerfile" || path.Ext(name) == ".Dockerfile" || stem(path.Base(name)) == "Dockerfile":
		f.dockerfile(name, target)
	case isYAML(name):
		f.pipeline(name, target)
	default:
		f.program(name, target)
	}
}

// A reader follows one target of an entry point, or all if target is empty.
type reader func(f frame, name, target string)

// readerOf returns the reader of a file that is an entry point by default, or nil.
func readerOf(name string) reader {
	dir, base := path.Split(name)
	switch base {
	case "Makefile", "makefile", "GNUmakefile":
		return frame.makeEntry
	case "justfile", "Justfile", ".justfile":
		return frame.justEntry
	case "package.json":
		return frame.npmEntry
	case "tox.ini", "tox.toml":
		return frame.tox
	case "pyproject.toml":
		return frame.pyproject
	case "noxfile.py", "maqs_way_audit.py":
		return frame.program
	case ".pre-commit-config.yaml", ".pre-commit-config.yml", ".pre-commit-hooks.yaml":
		return frame.preCommit
	case "Taskfile.yml", "Taskfile.yaml", "lefthook.yml", ".lefthook.yml":
		return frame.pipeline
	case "Dockerfile", "Containerfile":
		return frame.dockerfile
	}
	switch {
	case ciReaderOf(name) != nil:
		return ciReaderOf(name)
	case name == "action.yml" || name == "action.yaml":
		return func(f frame, name, _ string) { f.action(name, nil) }
	case (strings.HasSuffix(dir, "hooks/") || strings.HasSuffix(dir, ".husky/")) && lex.OneOf(base, gitHooks):
		return frame.program
	}
	return nil
}

// ciReaderOf returns the reader of a CI service's config, or nil.
func ciReaderOf(name string) reader {
	switch name {
	case ".gitlab-ci.yml", ".gitlab-ci.yaml":
		return frame.gitLab
	case ".circleci/config.yml", ".travis.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", ".drone.yml", ".buildkite/pipeline.yml":
		return frame.pipeline
	case "Jenkinsfile":
		return frame.program
	}
	if dir, base := path.Split(name); dir == ".github/workflows/" && isYAML(base) {
		return frame.workflowEntry
	}
	return nil
}

func isYAML(name string) bool { return path.Ext(name) == ".yml" || path.Ext(name) == ".yaml" }

const gitHooks = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
	post-commit pre-rebase post-checkout post-merge pre-push pre-receive update post-receive post-update post-rewrite`

// program reads a script that people start themselves, from a folder and with arguments of their choice.
func (f frame) program(name, _ string) {
	if path.Base(name) == "noxfile.py" {
		f.library = true // nox imports it and calls its sessions
		f.in(path.Dir(rooted(name))).runFile(name, lex.Python, nil)
		return
	}
	f.runFile(name, lex.Unknown, []string{hole})
	f.in(path.Dir(rooted(name))).runFile(name, lex.Unknown, []string{hole})
}
