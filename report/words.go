package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/checks"
)

// Plain makes text from the audited system safe to print. Whatever could move
// a cursor, start a line, reverse the text, break XML or address a CI runner
// becomes a visible escape. Every writer but JSON's starts from it.
func Plain(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case !unicode.IsGraphic(r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		// GitHub's runner obeys "::" at the start of a line, and "##[" anywhere in it.
		case r == ':' && strings.HasPrefix(text[i:], "::") && strings.TrimSpace(text[:i]) == "",
			r == '[' && (strings.HasSuffix(text[:i], "##") || strings.HasSuffix(text[:i], "##vso")):
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// word spells an outcome for a reader.
func word(o checks.Outcome) string { return strings.ReplaceAll(string(o), "-", " ") }

// number writes a metric to six significant digits, without an exponent.
func number(v float64) string {
	if v != float64(int64(v)) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 6, 64), 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// place says where a finding lies: "path:line" or "path, byte N".
func place(f checks.Finding) string {
	at := f.Path
	if f.Line > 0 {
		at += ":" + strconv.Itoa(f.Line)
	}
	if f.Offset != nil {
		at += ", byte " + strconv.FormatInt(*f.Offset, 10)
	}
	return at
}

// sentence is a finding without its place.
func sentence(f checks.Finding) string {
	if f.Subject == f.Path {
		return f.Message
	}
	return join(": ", f.Subject, f.Message)
}

// line is a whole finding.
func line(f checks.Finding) string { return join(": ", place(f), sentence(f)) }

// join leaves out empty parts.
func join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
