package jsontree

// An Examiner is one kind of look at texts, such as that of one schema. Only its address matters.
type Examiner struct{ _ byte }

// A Mark says that an examiner found nothing in a value. It passes to the parser's
// next text if the value stands there under the same keys, and is written the same.
// The zero Mark marks nothing.
type Mark uint8

// MarkOf returns the mark for an examination of v. It is zero unless v is a whole
// text that follows another. Such a text is one goroutine's, so it may be written to.
func (v Value) MarkOf(e *Examiner) Mark {
	if v.n == nil || v.i != 0 || v.p.last.text == "" {
		return 0
	}
	for bit := range v.p.examiners {
		if owner := &v.p.examiners[bit]; *owner == e || *owner == nil {
			*owner = e
			return 1 << bit
		}
	}
	return 0
}

// Mark marks a part of the text that m is for.
func (v Value) Mark(m Mark) {
	if m != 0 {
		v.n.marks |= m
	}
}

// Marks returns all the marks of a value that exists.
func (v Value) Marks() Mark { return v.n.marks }
