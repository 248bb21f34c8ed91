package logging

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

// searchable counts the entry as examined, and returns the text in which to
// look for secrets and personal data.
func (it *Item) searchable(p *checks.Pass) string {
	if it.Kind != telemetry.Frame {
		p.Examined(1)
	}
	return it.text
}

// spell writes out an entry's values, free of escapes and of OTLP's wrappers,
// each after its key where that matters. It leaves out what can hold no secret,
// which is most of a log.
func spell(text []byte, e *telemetry.Entry) []byte {
	for _, a := range e.Attributes {
		if !isSeal(a) {
			text = spellValue(text, a.Key, a.Value)
		}
	}
	return text
}

// isSeal reports whether the attribute is a link or a signature, whose random
// characters would now and then pass for a key.
func isSeal(a telemetry.Attribute) bool {
	switch a.Field {
	case telemetry.Prev:
		return len(strings.TrimPrefix(a.Value.Str(), "sha256:")) == 64
	case telemetry.Signature:
		return strings.HasPrefix(a.Value.Str(), "ed25519:")
	}
	return false
}

func spellValue(text []byte, key *telemetry.Key, v jsontree.Value) []byte {
	// shortest is the length of a phone number; only an address or an assignment can be shorter.
	const shortest = 10
	switch kind := v.Kind(); {
	case kind == jsontree.Array:
		for element := range v.Elements() {
			text = spellValue(text, key, telemetry.Untyped(element))
		}
	case key.Bland && kind != jsontree.String:
		return text
	}
	value := v.Scalar()
	if !key.Suggestive && (len(value) < shortest && !hasSign(value) || isTime(value) || secrets.Opaque(value)) {
		if value = ""; key.Bland {
			return text
		}
	}
	if !key.Bland {
		text = append(append(text, key.Name...), `":`...)
	}
	return append(append(append(text, '"'), value...), "\"\n"...)
}

func hasSign(value string) bool {
	for i := range len(value) {
		if c := value[i]; c == '@' || c == '=' || c == ':' {
			return true
		}
	}
	return false
}

// isTime reports whether the value has the form of an RFC 3339 time.
func isTime(value string) bool {
	return len(value) >= len("2006-01-02T15:04:05") && len(value) <= len("2006-01-02T15:04:05.999999999+07:00") &&
		value[4] == '-' && value[10] == 'T' && value[13] == ':' && value[16] == ':' && value[len(value)-2] <= '9'
}

// uncoloured removes the terminal's colour codes, which console loggers put between a name and its value.
func uncoloured(text string) string {
	const introducer = "\x1b["
	plain, rest, found := strings.Cut(text, introducer)
	if !found {
		return text
	}
	kept := []byte(plain)
	for part := range strings.SplitSeq(rest, introducer) {
		if after, ok := strings.CutPrefix(strings.TrimLeft(part, "0123456789;"), "m"); ok {
			part = after
		}
		kept = append(kept, part...)
	}
	return string(kept)
}
