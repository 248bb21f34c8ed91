package receipts

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

var personalData = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "personal-data-in-receipt",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion log keeps personal data",
		Demands:     "A receipt holds nothing of the deleted memory, and names the requester only by a hash.",
		Needs:       "deletion logs (receipts.logs in wayaudit.yaml)",
		Limits:      "Finds fields that hold content or a person by their name, and values by their form; a name in free text escapes it. The export's tombstones are judged in the records gate.",
		Remedy:      "Drop the field, or replace its value with a keyed hash.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if it.InExport {
			p.Nothing("there is no deletion log; the records gate judges the export's tombstones")
			return
		}
		p.Examined(1)
		findPersonal(p, it, "", it.Doc)
	},
	Finish: func(p *checks.Pass, f *Facts) {
		if claims := receipt.Claims(f.erasures()); len(claims) > 0 {
			at := checks.Place{Path: claims[0].In.Path, Kind: "fingerprints", Key: "tombstone"}
			p.Flagf(at, "Tombstone's receipts keep an unsalted hash of each erased text and the start of each erased vector, so a guess at the text can be confirmed; restrict who may read them")
		}
	},
}

func findPersonal(p *checks.Pass, it *Item, key string, v jsontree.Value) {
	report := func(certain bool, kind string) {
		at := it.place(kind)
		at.Key += key
		p.Reportf(severity.FailIf(certain), at, "%s holds personal data (%s)", checks.Name(key), kind)
	}
	_, digits, _ := strings.Cut(v.Str(), ":")
	switch kind := personalField(key); {
	case kind == "" || v.Kind() != jsontree.Number && v.Str() == "" && v.Len() == 0:
	case kind != aPerson || !isHash(v.Str()) && !isHash(digits):
		report(true, kind)
		return
	}
	for _, m := range secrets.Personal(v.Str()) {
		report(m.Certain, m.Rule)
	}
	for name, member := range v.Members() {
		findPersonal(p, it, name, member)
	}
	for element := range v.Elements() {
		findPersonal(p, it, key, element)
	}
}

const aPerson = "identity"

// personalField says what a field of this name holds, if that is personal.
func personalField(key string) string {
	switch strings.ToLower(key) {
	case "content", "content.value", "text", "memory", "raw_content":
		return "content"
	case "embedding", "embedding.vector", "embedding_vector", "vector":
		return "vector"
	case "requestor", "requester", "subject", "subject_id", "subject_pii", "user", "user_id", "email", "phone":
		return aPerson
	}
	return ""
}

func isHash(text string) bool {
	const shortest = 32
	return len(text) >= shortest && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}
