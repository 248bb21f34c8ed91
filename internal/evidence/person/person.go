// Package person describes who asked to be erased: their ids and identifiers
// and, from a ticket, what they had. All of it is held as keyed digests, so that
// one search serves the flags and a ticket alike.
package person

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Person is what identifies somebody. A nil one is nobody, and hides nothing.
type Person struct {
	Key      *keyed.Key
	Subjects []Subject
	// Identifiers has the spellings of each e-mail address, phone number or name.
	Identifiers [][]keyed.Needle
	// Memories is what they had when their ticket was made, at Ticketed. Without a ticket, that is zero.
	Memories []Memory
	Ticketed time.Time

	salt []byte
	// finders holds those of the identifiers.
	finders sync.Pool
}

// Subject is an id under which the person owns memories.
type Subject struct {
	// ID is empty for a ticket's, until the evidence shows it.
	ID string
	// Shown says that some evidence, of this audit or of the ticket, has had a record of theirs.
	Shown bool
	// Common is set for an id that could be any word or number. It is searched for only after an owner's key.
	Common    bool
	Spellings []keyed.Needle

	exact, folded keyed.Digest
}

// Memory is the digests of one memory. ID is zero for one without an id.
type Memory struct {
	ID keyed.Digest
	keyed.Memory
}

// New returns a person with no ids yet. The digests of one who has no secret must stay in memory.
func New(secret, salt []byte) *Person { return &Person{Key: keyed.NewKey(secret, salt), salt: salt} }

// longest bounds an id or an identifier, in bytes.
const longest = 1024

// AddSubject adds an owner id.
func (p *Person) AddSubject(id string) error {
	if len(id) > longest || strings.TrimSpace(id) != id {
		return fmt.Errorf("an owner id may have no space at its ends, and at most %d bytes", longest)
	}
	h := p.Key.Hasher()
	s := Subject{ID: id, exact: h.Whole(id), folded: h.Whole(fold.Text(id))}
	if i := slices.IndexFunc(p.Subjects, func(known Subject) bool { return known.exact == s.exact }); i >= 0 {
		p.Subjects[i].ID = id
		return nil
	}
	s.Common = isCommon(id)
	for _, spelling := range spellID(id) {
		s.Spellings = append(s.Spellings, h.Text(keyed.ID, spelling))
	}
	p.Subjects = append(p.Subjects, s)
	return nil
}

// AddIdentifier adds an e-mail address, a phone number or a name. Its error does not quote it.
func (p *Person) AddIdentifier(text string) error {
	switch size := len(fold.Text(text)); {
	case !utf8.ValidString(text):
		return errors.New("it is not UTF-8")
	case size < keyed.MinSize || size > longest:
		return fmt.Errorf("it must have from %d to %d bytes to be searched for; give the whole name, address or number", keyed.MinSize, longest)
	}
	spellings := spellIdentifier(p.Key.Hasher(), strings.TrimSpace(text))
	if !slices.ContainsFunc(p.Identifiers, func(known []keyed.Needle) bool { return known[0].Digest == spellings[0].Digest }) {
		p.Identifiers = append(p.Identifiers, spellings)
	}
	return nil
}

// Hide returns a name or a message with the identifiers taken out. It is safe
// for concurrent use, once the last identifier has been added.
func (p *Person) Hide(text string) string {
	if p == nil || len(p.Identifiers) == 0 {
		return text
	}
	finder, ok := p.finders.Get().(*keyed.Finder)
	if !ok {
		index := keyed.NewIndex(p.Key)
		for _, needle := range slices.Concat(p.Identifiers...) {
			index.Add(needle)
		}
		finder = index.Finder()
	}
	defer p.finders.Put(finder)
	var spans [][2]int
	var folded fold.Buffer
	whole := survey.Whole([]byte(text))
	finder.Text(whole, func(m keyed.Match) { spans = append(spans, [2]int{m.At, m.At + m.Size}) })
	folded.Changes(whole, len(text), func() {
		finder.Text(survey.Whole(folded.Text), func(m keyed.Match) {
			spans = append(spans, [2]int{folded.Offset(m.At), min(folded.Offset(m.At+m.Size), len(text))})
		})
	})
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	var hidden strings.Builder
	end := 0
	for i, span := range spans {
		if i == 0 || span[0] > end {
			hidden.WriteString(text[end:span[0]] + "[identifier]")
		}
		end = max(end, span[1])
	}
	return hidden.String() + text[end:]
}

// HideIn is [Person.Hide] for an error.
func (p *Person) HideIn(err error) error {
	if err != nil {
		if hidden := p.Hide(err.Error()); hidden != err.Error() {
			return errors.New(hidden)
		}
	}
	return err
}

// IsNamedIn reports whether a short text holds an identifier or, in any letter case, an id.
func (p *Person) IsNamedIn(text string) bool {
	if p == nil {
		return false
	}
	h, folded := p.Key.Hasher(), fold.Text(text)
	breaks := func(at int) bool {
		return at == 0 || at == len(folded) || !isAlphanumeric(folded[at-1]) || !isAlphanumeric(folded[at])
	}
	for from := range len(folded) {
		for to := from + 1; to <= len(folded); to++ {
			if to-from < keyed.MinSize && (!breaks(from) || !breaks(to)) {
				continue
			}
			if digest := h.Whole(folded[from:to]); slices.ContainsFunc(p.Subjects, func(s Subject) bool { return s.folded == digest }) {
				return true
			}
		}
	}
	return p.Hide(text) != text
}

// Recogniser tells the person's owner ids from those of others. It serves one goroutine, and a nil one knows nobody.
type Recogniser struct {
	person *Person
	hasher *keyed.Hasher
	// known holds the subjects whose id is known, and unknown the others.
	known   map[string]int
	unknown map[keyed.Digest]int
}

// Recogniser returns a new one.
func (p *Person) Recogniser() *Recogniser {
	if p == nil || len(p.Subjects) == 0 {
		return nil
	}
	r := &Recogniser{p, p.Key.Hasher(), map[string]int{}, map[keyed.Digest]int{}}
	for i, s := range p.Subjects {
		if s.ID != "" {
			r.known[s.ID] = i
		} else {
			r.unknown[s.exact] = i
		}
	}
	return r
}

// Find returns the subject that one of the ids is, or nil. It notes that the evidence has shown it.
func (r *Recogniser) Find(ids ...string) *Subject {
	for _, id := range ids {
		if r == nil || id == "" {
			continue
		}
		i, found := r.known[id]
		if !found && len(r.unknown) > 0 {
			digest := r.hasher.Whole(id)
			if i, found = r.unknown[digest]; found {
				delete(r.unknown, digest)
				r.person.Subjects[i].ID, r.known[strings.Clone(id)] = strings.Clone(id), i
			}
		}
		if found {
			r.person.Subjects[i].Shown = true
			return &r.person.Subjects[i]
		}
	}
	return nil
}
