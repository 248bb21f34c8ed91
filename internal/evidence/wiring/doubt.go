package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// This file decides which scripts are in doubt where a call or a file cannot be understood.

// giveUp stands in for a reader that cannot parse its text.
func (f frame) giveUp(text string) {
	f.unparsed = append(f.unparsed, f.Path)
	f.mentions(text)
}

// mentions puts in doubt each script that the text names outside a comment line.
func (f frame) mentions(text string) {
	f.Line = max(f.Line, 1)
	// A PowerShell step may start with a plain cd, and stay there.
	first, rest, _ := strings.Cut(text, "\n")
	if dir, moves := strings.CutPrefix(strings.TrimSpace(first), "cd "); moves && len(f.under(dir)) > 0 && !holdsWord(rest, "cd") {
		f = f.in(dir)
	}
	for line := range strings.Lines(text) {
		if !isComment(line) && f.spend(1+len(f.scripts)/64) {
			for _, script := range f.scripts {
				if base := path.Base(script); strings.Contains(line, stem(base)) {
					f.calling(base).unsure().runFile(script, lex.Unknown, nil)
				}
			}
			if slices.ContainsFunc([]string{"pytest", "jest", "vitest", "npm test", "run test", "go test", "make test"}, func(runner string) bool {
				return strings.Contains(line, runner)
			}) {
				f.mayRunTests()
			}
		}
		f.Line++
	}
}

// nameless reports whether nothing is known of a path but, at most, its extension.
func nameless(name string) bool {
	return strings.HasPrefix(strings.TrimLeft(name, "./"), hole) && strings.Trim(stem(name), hole+"/.*_-") == ""
}

// anyOf follows a call of which no part of the name is known. It puts in doubt the scripts that the
// calling file has a way to name: those that it, or a list that it reads, spells out or has a pattern for.
func (f frame) anyOf(lang lex.Language, visit func(frame, string)) {
	key := "any " + f.Path + string(rune('0'+lang))
	if f.seen[key] {
		return
	}
	f.seen[key] = true
	words := f.wordsOf(f.Path)
	for _, word := range words {
		if lex.OneOf(path.Ext(word), ".json .yaml .yml .toml .txt .cfg .ini .list") {
			for _, list := range slices.Concat(f.files(word), f.in(f.home()).files(word)) {
				words = append(words, f.wordsOf(list)...)
			}
		}
	}
	f.spend(len(words) * len(f.scripts) / 256)
	for _, script := range f.scripts {
		base := path.Base(script)
		if (lang == lex.Unknown || lex.LanguageOf(script) == lang) && slices.ContainsFunc(words, func(word string) bool {
			last := path.Base(word)
			prefix, _, _ := strings.Cut(last, "*")
			return last == base || last == stem(base) && strings.ContainsAny(last, "_-") ||
				len(prefix) > 1 && (prefix != last || strings.ContainsAny(prefix[len(prefix)-1:], "_-")) && strings.HasPrefix(base, prefix)
		}) {
			visit(f.unsure(), script)
		}
	}
}

// wordsOf lists the words of a file that could be paths or patterns, outside its comment lines.
func (f frame) wordsOf(name string) (words []string) {
	text := f.text(name)
	for line := range strings.Lines(text[:min(len(text), maxParsed)]) {
		if !isComment(line) {
			words = slices.AppendSeq(words, strings.FieldsFuncSeq(line, func(r rune) bool {
				return r < 0x80 && !lex.InName(byte(r)) && !strings.ContainsRune("./-*", r)
			}))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
