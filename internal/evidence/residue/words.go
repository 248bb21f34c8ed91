package residue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Words is the encoding of a text of which a full-text index keeps the terms.
const Words = "terms in a full-text index"

const (
	// fewestTerms is how many different terms it takes to tell a text apart.
	fewestTerms = 3
	// maxPostings bounds the terms that are held of one index.
	maxPostings = 32 << 20
)

var errContentless = codec.Undecoded{Why: "has a full-text index that keeps no content, whose terms only a whole text can be compared with", TextOnly: true}

// termsOf cuts a text as SQLite's tokenizers do, but for stemming. Case and accents are dropped, since most drop them too.
func termsOf(text string, trigrams bool) (terms []string) {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	if trigrams {
		for runes := []rune(norm.NFC.String(text)); len(runes) >= 3; runes = runes[1:] {
			terms = append(terms, string(runes[:3]))
		}
	} else {
		terms = strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// row is the terms that an index has for one row.
type row struct {
	rowid   int64
	deleted bool
}

// termHits compares the terms that an index keeps of each row with those of the deleted texts.
func (s *scan) termHits(db *sqlitefile.DB, index sqlitefile.Index) (hits []located, err error) {
	rows, held := map[row][]string{}, 0
	var last string
	var terms []string
	err = db.Terms(index, func(term []byte, rowid int64, deleted bool) {
		if string(term) != last {
			last = string(term)
			terms = termsOf(last, index.Trigrams)
		}
		if held += len(terms); held <= maxPostings {
			rows[row{rowid, deleted}] = append(rows[row{rowid, deleted}], terms...)
		}
	})
	switch {
	case len(rows) == 0:
		return nil, err
	case held > maxPostings:
		err = cmp.Or[error](err, codec.Undecoded{Why: "has a full-text index with more terms than can be compared", TextOnly: true})
	case index.Custom:
		err = cmp.Or[error](err, codec.Undecoded{Why: "has a full-text index whose tokenizer is not known", TextOnly: true})
	case s.digests != nil && slices.ContainsFunc(slices.Collect(maps.Keys(rows)), func(r row) bool { return r.deleted }):
		err = cmp.Or[error](err, codec.Undecoded{Why: "has a full-text index with terms of deleted rows, which only a whole text can be compared with", TextOnly: true})
	case s.digests != nil && index.Contentless && len(s.deleted.texts.texts) == 0:
		err = cmp.Or[error](err, errContentless)
	}
	x := s.deleted.texts
	wanted, having := make([][]string, len(x.texts)), map[string][]int{}
	for i, t := range x.texts {
		if wanted[i] = termsOf(t.value, index.Trigrams); x.distinct(t) && len(wanted[i]) >= fewestTerms {
			for _, term := range wanted[i] {
				having[term] = append(having[term], i)
			}
		}
	}
	best := map[int]Hit{}
	for r, terms := range rows {
		slices.Sort(terms)
		terms = slices.Compact(terms)
		for _, i := range likeliest(terms, having) {
			hit, found := s.compareTerms(wanted[i], terms, r.deleted, index.Stemmed)
			if old, known := best[i]; found && (!known || old.Trace && !hit.Trace || old.Trace == hit.Trace && hit.Share > old.Share) {
				best[i] = hit
			}
		}
	}
	for i, hit := range best {
		hit.Where = []Place{index.Location()}
		for _, hit.Item = range x.texts[i].items {
			hits = append(hits, located{Hit: hit})
		}
	}
	return hits, err
}

// likeliest returns the texts that have one of a row's rarest terms.
func likeliest(terms []string, having map[string][]int) (texts []int) {
	const rarest, most = 8, 256
	var lists [][]int
	for _, term := range terms {
		if list := having[term]; list != nil {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	for _, list := range lists[:min(len(lists), rarest)] {
		texts = append(texts, list[:min(len(list), most)]...)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// compareTerms weighs a row against a text. Sentences of one pattern share most of their words, so the row has to have
// all of the text's, or else none but the text's, as when a merge has dropped some.
func (s *scan) compareTerms(text, row []string, deleted, stemmed bool) (hit Hit, found bool) {
	// A stem is the start of its word, but for its last letter. So is a term of an index of prefixes.
	stem := func(term string) string {
		if _, size := utf8.DecodeLastRuneInString(term); stemmed && len(term) > 2 && term[len(term)-1] > '9' {
			return term[:len(term)-size]
		}
		return term
	}
	covered, explained := make([]bool, len(text)), 0
	for _, term := range row {
		from, _ := slices.BinarySearch(text, stem(term))
		to := from
		for ; to < len(text) && strings.HasPrefix(text[to], stem(term)); to++ {
			covered[to] = covered[to] || text[to] == term || stemmed && len(term) > 1 && term[len(term)-1] > '9'
		}
		if to > from {
			explained++
		}
	}
	count := len(slices.DeleteFunc(covered, func(is bool) bool { return !is }))
	hit = Hit{Kind: Text, Offset: -1, Share: float64(count) / float64(len(text)), Encodings: []string{Words}}
	switch {
	case !deleted:
		return hit, hit.Share == 1 && explained == len(row)
	case hit.Share == 1:
		// A long row has the words of many a short text.
		hit.Trace = float64(explained) < s.enough.Share*float64(len(row))
		return hit, true
	}
	if count < fewestTerms || hit.Share < s.enough.Share {
		return hit, false
	}
	// Most of each in the other may be a like sentence, or this one as an unusual tokenizer cuts it.
	most := 1 - s.enough.Share
	hit.Trace = explained < len(row)
	return hit, !hit.Trace || hit.Share >= most && float64(explained) >= most*float64(len(row))
}
