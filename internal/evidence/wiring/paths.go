package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

const (
	// hole stands for text that cannot be known.
	hole = lex.Hole
	// root stands for the absolute path of the tree.
	root = "/\ue001"
)

func hasHole(text string) bool { return strings.Contains(text, hole) }

func isGlob(text string) bool {
	return strings.Contains(text, "*") || strings.Contains(text, "?") || strings.Contains(text, "[") // quicker than ContainsAny
}

// rooted returns the absolute path of a file of the tree.
func rooted(name string) string { return path.Join(root, name) }

// inTree undoes rooted. The tree itself is ".".
func inTree(abs string) (string, bool) {
	if abs == root {
		return ".", true
	}
	return strings.CutPrefix(abs, root+"/")
}

// abs returns a clean path that starts with a slash or a hole.
func (f frame) abs(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, hole) {
		name = f.dir + "/" + name
	}
	if name = path.Clean(name); !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, hole) {
		return path.Join(hole, strings.TrimLeft(name, "./"))
	}
	return name
}

// under lists the files at any depth in a folder, or the one file of that name.
func (f frame) under(dir string) []string {
	if files := f.files(dir); len(files) > 0 && !isGlob(dir) {
		return files
	}
	return f.match(path.Join(f.abs(dir), "**"))
}

// files lists the files that a path may name. The path may hold globs and holes.
func (f frame) files(name string) []string { return f.match(f.abs(name)) }

func (f frame) match(abs string) []string {
	name, inside := inTree(abs)
	switch {
	case inside && f.exists[name]:
		return []string{name}
	case !inside && !strings.HasPrefix(abs, hole):
		// A container mounts the tree under a path of its own.
		for rest := abs; strings.Contains(rest, "/"); {
			if _, rest, _ = strings.Cut(rest, "/"); f.Has(rest) {
				return []string{rest}
			}
		}
		return nil
	case !hasHole(name) && !isGlob(name), len(name) > 512, strings.Count(name, "{") > 4:
		return nil
	}
	files, known := f.matches[name]
	if !known {
		files = f.glob(holesAsGlob(name))
		f.matches[name] = files
	}
	return files
}

func (f frame) glob(pattern string) (files []string) {
	prefix := pattern[:strings.IndexAny(pattern, `*?[{\`)]
	suffix := strings.TrimPrefix(pattern[strings.LastIndexAny(pattern, "*?]}")+1:], "/")
	candidates := f.below(prefix)
	f.spend(len(candidates) / 64)
	for _, name := range candidates {
		if strings.HasSuffix(name, suffix) && doublestar.MatchUnvalidated(pattern, name) {
			files = append(files, name)
		}
	}
	return files
}

// holesAsGlob lets a hole stand for part of a name, or for folders where it starts the path or is a whole part of it.
func holesAsGlob(name string) string {
	var parts []string
	for i, part := range strings.Split(name, "/") {
		whole := part != "" && strings.Trim(part, hole) == ""
		if (whole || i == 0 && strings.HasPrefix(part, hole)) && (i == 0 || parts[len(parts)-1] != "**") {
			parts = append(parts, "**")
		}
		if !whole {
			parts = append(parts, strings.ReplaceAll(strings.ReplaceAll(part, hole, "*"), "***", "*"))
		}
	}
	return strings.Join(parts, "/")
}

// expandGlob lists the files and folders that a glob selects, spelled as the glob spells them.
func (f frame) expandGlob(glob string) (paths []string) {
	if hasHole(path.Base(glob)) {
		return []string{glob}
	}
	if nameless(glob) || hasHole(f.dir) && nameless(hole+"/"+glob) {
		// The files of a folder that may be anywhere.
		return []string{strings.ReplaceAll(glob, "*", hole)}
	}
	abs := f.abs(glob)
	var names []string
	if !strings.HasSuffix(glob, "/") {
		names = slices.Clone(f.match(abs))
	}
	if pattern, inside := inTree(abs); inside && !hasHole(abs) && !strings.Contains(abs, "**") {
		depth := strings.Count(pattern, "/") + 1
		for _, name := range f.match(abs + "/**/*") {
			if parts := strings.SplitN(name, "/", depth+1); len(parts) > depth {
				names = append(names, path.Join(parts[:depth]...))
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if strings.HasSuffix(glob, "/") {
			paths = append(paths, f.spell(name, glob)+"/")
		} else {
			paths = append(paths, f.spell(name, glob))
		}
	}
	return paths
}

// spell writes a file's path from the working directory, if like is written so.
func (f frame) spell(name, like string) string {
	rel, below := strings.CutPrefix(rooted(name), f.dir+"/")
	switch {
	case !below || strings.HasPrefix(like, "/"):
		return rooted(name)
	case like == "." || strings.HasPrefix(like, "./"):
		return "./" + rel
	}
	return rel
}

// resolve calls visit for each file that a call of name reaches, with the frame
// in doubt unless the call is sure. Where the name is too open to follow, only
// scripts in the language are visited.
func (f frame) resolve(name string, lang lex.Language, visit func(frame, string)) {
	abs := f.abs(name)
	if !hasHole(path.Base(abs)) {
		files := f.match(abs)
		// An unknown folder leaves no doubt when only one file has that name.
		if hasHole(abs) && len(files) > 1 {
			f = f.unsure()
		}
		for _, file := range files {
			visit(f, file)
		}
		return
	}
	if nameless(name) {
		// Libraries start programs and load plug-ins that their users name.
		if !f.library {
			f.anyOf(lang, visit)
		}
		return
	}
	const few = 32
	files := f.match(abs)
	for _, file := range files {
		if (len(files) <= few && !strings.HasPrefix(abs, hole) || f.isScript(file)) && (lang == lex.Unknown || lex.LanguageOf(file) == lang) {
			visit(f.unsure(), file)
		}
	}
}

// nearest returns the first file of these names in dir or a folder above it.
func (f frame) nearest(dir string, names ...string) (string, bool) {
	rel, inside := inTree(dir)
	if !inside || hasHole(rel) {
		rel = "."
	}
	for {
		for _, name := range names {
			if file := path.Join(rel, name); f.Has(file) {
				return file, true
			}
		}
		if rel == "." {
			return "", false
		}
		rel = path.Dir(rel)
	}
}

// parent is path.Dir for a path that may be a hole.
func parent(name string) string {
	if name == hole {
		return hole
	}
	return path.Dir(strings.TrimSuffix(name, "/"))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
