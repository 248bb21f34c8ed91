package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// affixTest is a test of how a loop's item starts or ends.
type affixTest struct {
	affix          string
	suffix, wanted bool
}

// narrowed drops the items that a loop's tests of their start or end leave out.
func narrowed(items values, name string, guard []lex.Token) values {
	if lex.At(guard, 0).Is("{") {
		guard = guard[0].Inner
	}
	// Only a test that decides on the whole body narrows: a skip, or a condition with nothing after it.
	var tests []affixTest
	statements := lex.Split(guard, ";")
	for i, statement := range statements {
		last := statement[len(statement)-1]
		skips := last.Is("continue") || lex.At(last.Inner, 0).Is("continue")
		if (skips || i == len(statements)-1) && lex.Index(statement, "else") < 0 && !statement[0].Is("elif") {
			if statement[0].Is("if") && lex.At(statement, 1).Is("(") {
				statement = statement[1].Inner
			}
			tests = append(tests, affixTests(statement, name, skips)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(item value) bool {
		return !item.isList && !hasHole(item.text) && slices.ContainsFunc(tests, func(t affixTest) bool {
			holds := strings.HasPrefix(item.text, t.affix) || strings.HasPrefix(path.Base(item.text), t.affix)
			if t.suffix {
				holds = strings.HasSuffix(item.text, t.affix)
			}
			return holds != t.wanted
		})
	})
}

func affixTests(condition []lex.Token, name string, skips bool) (tests []affixTest) {
	// Each test must be able to leave an item out by itself.
	if skips && lex.Index(condition, "and", "&&") >= 0 || !skips && lex.Index(condition, "or", "||", "?") >= 0 || lex.Index(condition, "=") >= 0 {
		return nil
	}
	for i, t := range condition {
		method := i + 2
		if lex.At(condition, method).Is("name") {
			method += 2
		}
		test, args := strings.ToLower(lex.At(condition, method).Text), lex.At(condition, method+1).Inner
		if t.Is(name) && lex.OneOf(test, "startswith endswith") && len(args) == 1 && args[0].Kind == lex.String && args[0].Inner == nil {
			negated := lex.At(condition, i-1).Is("not") || lex.At(condition, i-1).Is("!")
			tests = append(tests, affixTest{args[0].Text, test == "endswith", negated == skips})
		}
	}
	return tests
}
