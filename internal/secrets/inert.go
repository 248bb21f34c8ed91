package secrets

import "strings"

// Inert reports whether a field is sure to hold no secret, personal data or
// sentence: most ids, times, digests and single words. It costs far less than a search.
func Inert(name, value string) bool {
	switch {
	case nameKind(name) != ordinary:
		return false
	case isTime(value) || isUnixTime(name, value):
		return true
	case len(value) >= len("0123456789abcdef0123456789abcdef"):
		// A vendor's name makes a key of a digest.
		return Opaque(value) && (name == "id" || name == "hash" || !Suggestive(name))
	case len(value) >= minToken:
		return false
	}
	digits := 0
	for i := range len(value) {
		c := classOf[value[i]]
		if c&alnum == 0 && value[i] != '_' && value[i] != '-' && value[i] != '.' {
			return false
		}
		digits += int(c & digit)
	}
	return digits < minPhone && (digits < minPhone-1 || !is(value[0], upper)) // Britain's insurance number has six
}

// isTime reports whether a value starts as an RFC 3339 time and is no longer than one.
func isTime(value string) bool {
	return len(value) >= len("2006-01-02T15:04:05") && len(value) <= len("2006-01-02T15:04:05.999999999+07:00") &&
		value[4] == '-' && value[7] == '-' && value[10] == 'T' && value[13] == ':' && value[16] == ':' && !strings.Contains(value, " ")
}

// isUnixTime reports whether a field that is named as a time counts seconds since 1970, or a finer unit.
func isUnixTime(name, value string) bool {
	whole := span(value, 0, digit)
	if whole != 10 && whole != 13 && whole != 16 && whole != 19 || value[0] != '1' {
		return false
	}
	return (whole == len(value) || value[whole] == '.' && span(value, whole+1, digit) == len(value)) && hasSuffix(name, "_at", "edat", "timestamp")
}
