package secrets

import "iter"

// class describes a byte, or all the bytes of a word together.
type class uint8

const (
	digit class = 1 << iota
	lower
	upper
	notHex // a letter past F
	joiner // punctuation that occurs inside keys and URLs

	letter = lower | upper
	alnum  = digit | letter
)

var classOf = func() (table [256]class) {
	for c := range byte(26) {
		if c >= 6 {
			table['a'+c], table['A'+c] = notHex, notHex
		}
		table['a'+c] |= lower
		table['A'+c] |= upper
	}
	for c := '0'; c <= '9'; c++ {
		table[c] = digit
	}
	for _, c := range "_-.~+/=:@|%" {
		table[c] = joiner
	}
	return table
}()

// digestClassOf is classOf with every byte that no digest or UUID has marked notHex.
var digestClassOf = func() (table [256]class) {
	for c, known := range classOf {
		if table[c] = known; known&alnum == 0 && c != '-' {
			table[c] = notHex
		}
	}
	return table
}()

func is(c byte, want class) bool { return classOf[c]&want != 0 }

func classes(s string) (all class) {
	for i := range len(s) {
		all |= classOf[s[i]]
	}
	return all
}

// mixed reports whether there are both letters and digits.
func (c class) mixed() bool { return c&digit != 0 && c&letter != 0 }

// span returns where the run of bytes of a class that starts at i ends.
func span(s string, i int, want class) int {
	for i < len(s) && is(s[i], want) {
		i++
	}
	return i
}

// wordStart returns where the letters and digits that end at i start.
func wordStart(s string, i int) int {
	for i > 0 && is(s[i-1], alnum) {
		i--
	}
	return i
}

func toLower(c byte) byte {
	if is(c, upper) {
		return c + 'a' - 'A'
	}
	return c
}

// A token is a run of letters, digits and joiners that is long enough for a key.
type token struct {
	start, end int
	// keylike is set when a word in it could be random. Paths and dates have none.
	keylike bool
}

// The shortest token, and the shortest words of each kind, that a known key has.
const (
	minToken     = 14
	minMixedWord = 7
	minLongWord  = 16
)

// tokens yields the tokens of text. It probes a token's length ahead and looks
// back, so most bytes of prose are never read.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for start := 0; start+minToken <= len(text); {
			i := start + minToken - 1
			for i >= start && classOf[text[i]] != 0 {
				i--
			}
			if i >= start {
				start = i + 1
				continue
			}
			t := readToken(text, start)
			if !yield(t) {
				return
			}
			start = t.end + 1
		}
	}
}

func readToken(text string, start int) token {
	t := token{start: start, end: start}
	for t.end < len(text) && classOf[text[t.end]] != 0 {
		var word class
		i := t.end
		for ; i < len(text) && is(text[i], alnum); i++ {
			word |= classOf[text[i]]
		}
		if i-t.end >= minMixedWord && couldBeRandom(text[t.end:i], word) || i-t.end >= 2 && text[i-2:i] == "A3" { // 1Password's key has only short words
			t.keylike = true
		}
		t.end = span(text, i, joiner)
	}
	return t
}

func couldBeRandom(word string, c class) bool {
	if len(word) >= minLongWord {
		return true
	}
	return c.mixed() || c&lower != 0 && classes(word[1:])&upper != 0
}
