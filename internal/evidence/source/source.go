// Package source finds the places in a memory system's code that the standard
// has a rule about: log calls, caught deletes, system prompts and owner parameters.
//
// It reads Python, JavaScript, TypeScript and Go as tokens, one function at a
// time, and knows a value by its name. It has no types and follows no import.
package source

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// maxSize is the largest file that is read, in bytes.
const maxSize = 1 << 20

// Site is one place in the code.
type Site struct {
	Path string
	Line int
	// Function is empty for code outside any named function.
	Function string
	// Name is the variable, call or parameter that the site is about.
	Name string
	Kind Kind
}

// Kind tells apart the sites of one list.
type Kind string

// What is logged, and what follows a failed delete.
const (
	MemoryText Kind = "memory"
	UserQuery  Kind = "query"

	ReportsSuccess Kind = "reports-success"
	CarriesOn      Kind = "carries-on"
)

// Facts are the sites of a repository, in the order of its files and lines.
type Facts struct {
	// Files counts the files that were searched, and Unread lists those that were too large or could not be read.
	Files  int
	Unread []string

	// Logged are log and print calls that are given memory text or a query.
	Logged Found
	// Swallowed are deletes whose failure is caught and goes no further.
	Swallowed Found
	// Unfenced are system prompts that take in retrieved memories with no delimiter.
	Unfenced Found
	// Unscoped are searches and deletes that never use their owner parameter.
	Unscoped Found
}

// Found is the result of one search.
type Found struct {
	// Files counts the files that speak of the search's subject at all.
	Files int
	Sites []Site
}

// search looks for one sort of site.
type search struct {
	// needs holds lists of word stems. A file that lacks all the stems of one list has no such site.
	// The last list is the subject.
	needs [][]string
	find  func(*file, *function) []Site
	into  func(*Facts) *Found
}

func searches() []search {
	// The first letter is left out where code writes it in either case.
	return []search{
		{[][]string{{"log", "Log", "LOG", "rint", "console.", "stderr"}, {"emor", "earch", "ecall", "emember", "uer", "uestion", "fact", "Fact", "pisode", "assage", "mem", "ntity", "user"}},
			(*file).logged, func(f *Facts) *Found { return &f.Logged }},
		{[][]string{{"except", "catch", "suppress", "allSettled", "err", "_ =", "ctx"}, {"elete", "DELETE", "emove", "urge", "orget", "rase", "rop", "lear(", "del(", "Del("}},
			(*file).swallowed, func(f *Facts) *Found { return &f.Swallowed }},
		{[][]string{{"ystem", "nstruction", "developer"}, {"emor", "ecall", "etriev", "earch", "acts"}},
			(*file).unfenced, func(f *Facts) *Found { return &f.Unfenced }},
		{[][]string{{"user", "customer", "tenant", "owner", "org", "group", "actor", "agent", "account", "workspace"}, {"earch", "elete", "emove", "urge", "orget", "rase", "etriev", "ecall", "uery", "emories", "acts", "pisodes"}},
			(*file).unscoped, func(f *Facts) *Found { return &f.Unscoped }},
	}
}

// Scan searches the system's own code among the named files, on all cores. read returns a file's text.
func Scan(ctx context.Context, names []string, read func(name string) (string, error)) (*Facts, error) {
	const batchSize = 16
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !ownCode(name) })
	all := new(Facts)
	err := parallel.Ordered(ctx, func(emit func([]string) error) error {
		for batch := range slices.Chunk(names, batchSize) {
			if err := emit(batch); err != nil {
				return err
			}
		}
		return nil
	}, func() func([]string) func() error {
		var lexer lex.Lexer
		return func(batch []string) func() error {
			found := new(Facts)
			for _, name := range batch {
				if text, err := read(name); err != nil || len(text) > maxSize && !generated(text) {
					found.Unread = append(found.Unread, name)
				} else if !generated(text) {
					found.search(&lexer, name, text)
				}
			}
			return func() error { all.add(found); return nil }
		}
	})
	return all, err
}

func (f *Facts) add(more *Facts) {
	f.Files += more.Files
	f.Unread = append(f.Unread, more.Unread...)
	for _, s := range searches() {
		s.into(f).Files += s.into(more).Files
		s.into(f).Sites = append(s.into(f).Sites, s.into(more).Sites...)
	}
}

func (f *Facts) search(lexer *lex.Lexer, name, text string) {
	f.Files++
	var code *file
	for _, s := range searches() {
		last := len(s.needs) - 1
		if !containsAny(text, s.needs[last]...) {
			continue
		}
		s.into(f).Files++
		if slices.ContainsFunc(s.needs[:last], func(stems []string) bool { return !containsAny(text, stems...) }) {
			continue
		}
		if code == nil {
			code = outline(name, text, lexer.Tokenize(text, lex.LanguageOf(name)))
		}
		var sites []Site
		for _, fn := range code.functions {
			if firstWord(fn.name) == "test" {
				continue
			}
			for _, site := range s.find(code, fn) {
				site.Path, site.Line, site.Function, site.Name = name, site.Line+1, strings.Clone(fn.name), strings.Clone(site.Name)
				sites = append(sites, site)
			}
		}
		slices.SortStableFunc(sites, func(a, b Site) int { return cmp.Compare(a.Line, b.Line) })
		s.into(f).Sites = append(s.into(f).Sites, slices.CompactFunc(sites, func(a, b Site) bool { return a.Line == b.Line })...)
	}
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// ownCode reports whether a file is in a language that is read, and is no test, example or other people's code.
func ownCode(name string) bool {
	const (
		folders = `test tests testing testdata testutil testutils e2e spec specs mock mocks fixtures example examples sample samples demo demos
			cookbook cookbooks tutorial tutorials notebooks doc docs bench benchmark benchmarks eval evals evaluation evaluations`
		starts  = "test tests example examples demo bench benchmark benchmarks eval evals evaluation"
		foreign = "node_modules vendor third_party site-packages dist .venv venv"
		ends    = "test tests spec conftest mock mocks example demo bench benchmark eval stories min d pb2 pb"
	)
	if lang := lex.LanguageOf(name); lang != lex.Python && lang != lex.JavaScript && lang != lex.Go {
		return false
	}
	dir, base := path.Split(name)
	for folder := range strings.SplitSeq(dir, "/") {
		if lex.OneOf(folder, foreign) || lex.OneOf(lastWord(folder), folders) || lex.OneOf(firstWord(folder), starts) {
			return false
		}
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	return !lex.OneOf(lastWord(stem), ends) && !lex.OneOf(firstWord(stem), "example demo mock") && !hasWord(stem, "test")
}

// generated recognises what a program wrote, by its notice or by lines that no person would type.
func generated(text string) bool {
	const head, longLine = 500, 400
	return containsAny(text[:min(len(text), head)], "DO NOT EDIT", "@generated") || len(text) > 10*longLine && len(text) > longLine*strings.Count(text, "\n")
}
