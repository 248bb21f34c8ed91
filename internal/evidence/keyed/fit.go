package keyed

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fit says whether a match is the thing itself, or may be part of a longer one.
type Fit uint8

// The fits.
const (
	// Exact is a match that stands alone, or whose length the bytes before it declare.
	Exact Fit = iota
	// Column runs on, as SQLite's columns do, and a row's header nearby has a column of its length.
	Column
	// RunOn is part of something longer, for all that these bytes show.
	RunOn
)

// joiners lists the punctuation across which one id, address or name goes on.
func joiners(form Form, match []byte) string {
	switch {
	case form != Name:
		return "-_.+@"
	// Ids and file names that are made from a sentence have a hyphen for each space, around a name as within it.
	case bytes.ContainsRune(match, '-') && !bytes.ContainsRune(match, ' '):
		return ""
	}
	return "-"
}

func fit(form Form, data []byte, at, end int) Fit {
	before, match, after := data[:at], data[at:end], data[end:]
	switch {
	case form == Piece:
		return Exact
	case isChance(before, match, after):
		return RunOn
	case !runsBack(form, before, match) && (!runsOn(form, match, after) || isScope(data[:end], len(match), after)):
		return Exact
	// Behind one of these no column starts: it is text, and the match a part of a word in it.
	case at == 0 || strings.IndexByte("\"' =:/\t\n\r", data[at-1]) >= 0:
		return RunOn
	}
	const header = 160
	near := before[max(at-header, 0):]
	// PostgreSQL, MessagePack and most other binary formats put the length just before a text.
	if length := int(data[at-1]); slices.Contains([]int{len(match), 2*len(match) + 3, 0xa0 + len(match)}, length) &&
		!isWord(rune(length), form) && !strings.ContainsRune(joiners(form, match), rune(length)) && slices.ContainsFunc(near, isControl) {
		return Exact
	}
	for i, c := range near {
		if int(c) == 2*len(match)+13 && slices.ContainsFunc(near[max(i-4, 0):min(i+2, len(near))], isControl) {
			return Column
		}
	}
	return RunOn
}

func isControl(c byte) bool { return c < ' ' && (c < '\t' || c > '\r') }

// isChance reports whether a match is short enough to arise in binary data, and has no text beside it.
func isChance(before, match, after []byte) bool {
	const safe, context = 7, 8
	isBinary := func(side []byte) bool {
		return slices.ContainsFunc(side, isControl) || len(bytes.ToValidUTF8(side, nil)) < len(side)-1
	}
	left, right := before[max(len(before)-context, 0):], after[:min(len(after), context)]
	return len(match) < safe && (isBinary(left) || len(left) == 0 && isBinary(right)) && (isBinary(right) || len(right) == 0)
}

// isWord reports whether r makes one word with a letter beside it. Some scripts put no space around a name.
func isWord(r rune, form Form) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return form != Address && unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Arabic, unicode.Hebrew, unicode.Armenian, unicode.Georgian) &&
		r > 0xbf
}

func runsBack(form Form, before, match []byte) bool {
	if first, _ := utf8.DecodeRune(match); !isWord(first, form) {
		return false
	}
	if n := len(before); n >= 3 && before[n-3] == '%' && strings.IndexByte("23", before[n-2]) >= 0 {
		return false // punctuation, as a URL has it
	}
	r, size := utf8.DecodeLastRune(before)
	if strings.ContainsRune(joiners(form, match), r) {
		r, _ = utf8.DecodeLastRune(before[:len(before)-size])
	}
	return isWord(r, form)
}

func runsOn(form Form, match, after []byte) bool {
	if last, _ := utf8.DecodeLastRune(match); !isWord(last, form) {
		return false
	}
	r, size := utf8.DecodeRune(after)
	if strings.ContainsRune(joiners(form, match), r) {
		r, _ = utf8.DecodeRune(after[size:])
	}
	// What an escape stands for is seen once it has been undone.
	return isWord(r, form) || bytes.HasPrefix(after, []byte(`\u`))
}

// isScope reports whether a match ends the scope of one of mem0's messages, which its role follows with nothing between.
func isScope(through []byte, size int, after []byte) bool {
	const key = "_id="
	return bytes.Contains(through[max(len(through)-size-len(key), 0):], []byte(key)) &&
		slices.ContainsFunc([]string{"user", "assistant", "system", "tool"}, func(role string) bool { return bytes.HasPrefix(after, []byte(role)) })
}
