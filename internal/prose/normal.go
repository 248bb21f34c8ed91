package prose

// Normal returns the words that [Text.Hash] goes by, each followed by one
// space. The bytes are valid until the next call of [Text.Set].
func (t *Text) Normal() []byte { return t.normal }
