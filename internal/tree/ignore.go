package tree

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const ignoreFile = ".gitignore"

// ignoreRule is one line of an ignore file. go-git's matcher is not used: it
// lets "!dir" bring back everything below dir, and reads "[!a]" as "[a!]".
type ignoreRule struct {
	// base is the folder of the ignore file: "" or "sub/folder/".
	base, glob                 string
	negated, dirOnly, anchored bool
}

// ignoreRules are in rising order of precedence.
type ignoreRules []ignoreRule

// with returns the rules followed by those of an ignore file.
func (rules ignoreRules) with(base, text string) ignoreRules {
	rules = slices.Clip(rules)
	toGlob := strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
		"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9")
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		glob := strings.TrimRight(line, " ")
		if glob == "" || glob[0] == '#' {
			continue
		}
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		rule := ignoreRule{base: base}
		glob, rule.negated = strings.CutPrefix(glob, "!")
		glob, rule.dirOnly = strings.CutSuffix(glob, "/")
		rule.anchored = strings.Contains(glob, "/")
		if strings.HasSuffix(glob, "/**") {
			glob += "/*" // what is inside the folder, not the folder
		}
		rule.glob = toGlob.Replace(strings.TrimPrefix(glob, "/"))
		if doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// match reports whether the rules ignore a name, whose folders they do not ignore.
func (rules ignoreRules) match(name string, isDir bool) bool {
	leaf := path.Base(name)
	for _, rule := range slices.Backward(rules) {
		subject := leaf
		if rule.anchored {
			subject = name[len(rule.base):]
		}
		if (isDir || !rule.dirOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}

// withFile adds the rules of a file on disk. As in git, one that cannot be read
// ignores nothing, which makes a listing longer and never shorter.
func (rules ignoreRules) withFile(base, file string) ignoreRules {
	text, _ := readSmall(file)
	return rules.with(base, text)
}

// withFolder adds the rules of a folder's own ignore file, unless that is a link.
func (rules ignoreRules) withFolder(base, dir string) ignoreRules {
	file := filepath.Join(dir, ignoreFile)
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return rules
	}
	return rules.withFile(base, file)
}

// descend follows a name down from top, whose own name is base. It returns the
// rules in force beside the name, and whether they ignore it or a folder above it.
func (rules ignoreRules) descend(top, base, name string, isDir bool) (_ ignoreRules, ignored bool) {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		rules = rules.withFolder(base, top)
		ignored = ignored || rules.match(base+part, isDir || i < len(parts)-1)
		top, base = filepath.Join(top, part), base+part+"/"
	}
	return rules, ignored
}

// rulesIn adds the rules of a folder of the tree.
func (t *Tree) rulesIn(dir string, rules ignoreRules) ignoreRules {
	base := t.prefix
	if dir != "." {
		base += dir + "/"
	}
	return rules.withFolder(base, filepath.Join(t.Dir, dir))
}

// rulesAbove returns the rules that come from outside the tree, and whether they ignore it whole.
func (t *Tree) rulesAbove() (rules ignoreRules, ignored bool) {
	if t.Git == nil {
		return nil, false
	}
	rules = rules.withFile("", t.Git.excludesFile()).withFile("", filepath.Join(t.Git.common, "info", "exclude"))
	if t.prefix == "" {
		return rules, false
	}
	return rules.descend(t.Git.top, "", strings.TrimSuffix(t.prefix, "/"), true)
}

// Ignored reports whether git ignores a file of this name, which need not exist.
func (t *Tree) Ignored(name string) (bool, error) {
	tracked, err := t.Tracked()
	if err != nil || slices.Contains(tracked, name) || slices.Contains(strings.Split(name, "/"), ".git") {
		return false, err
	}
	rules, above := t.rulesAbove()
	_, ignored := rules.descend(t.Dir, t.prefix, name, false)
	return above || ignored, nil
}

// excludesFile returns the path of the user's own ignore file.
func (r *Repository) excludesFile() string {
	home, _ := os.UserHomeDir()
	folder := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	for _, config := range []string{filepath.Join(r.common, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(folder, "config")} {
		settings, _ := readSettings(config)
		file := settings.Section("core").Option("excludesfile")
		switch rest, atHome := strings.CutPrefix(file, "~/"); {
		case atHome:
			return filepath.Join(home, rest)
		case file != "":
			return beside(r.top, file)
		}
	}
	return filepath.Join(folder, "ignore")
}
