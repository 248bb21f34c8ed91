package report

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	_ "embed" // for the page
	"encoding/hex"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
)

//go:embed attestation.html
var attestationSource string

// attestation is the page on one erasure. It is made of numbers, digests and
// words of our own: a path, an id or a finding's message could name the person.
type attestation struct {
	*gates.Erasure
	Tool, Standard, Verdict, When string
	Tone                          checks.Outcome
	Headline, Meaning             string
	Levels                        []level
	Sought, Control               string
	Evidence                      []attested
	Unseen                        []string
	// Envelope is the digest of the signed report, and KeyID that of its key. Both are empty where nothing was signed.
	Envelope, KeyID string
}

// level is one question that the audit asked, and its answer.
type level struct {
	Name, Question, Answer string
	Outcome                checks.Outcome
}

// attested is one file of evidence, or several of one kind.
type attested struct{ What, Digest string }

// WriteAttestation writes one printable page on an erasure, which holds nothing
// of the person. With a key, it names the report that [WriteSigned] writes with that key.
func WriteAttestation(w io.Writer, r *Report, key ed25519.PrivateKey) error {
	e := r.Erasure
	if e == nil || !e.Listed && e.Subjects+e.Identifiers == 0 {
		return errors.New("format attestation needs an audit of an erasure: say what had to go with --subject, --ticket, --before or --deleted")
	}
	proof := audit.Prove(e, r.Results.Checks, r.Verdict == Green)
	a := attestation{
		Erasure: e, Tool: r.Tool, Standard: r.StandardVersion, Verdict: r.Verdict, When: r.Config.Now.UTC().Format("2 January 2006, 15:04 UTC"),
		Tone: proof.Outcome, Levels: levels(proof, e), Sought: sought(e), Control: control(e), Evidence: attest(r.Evidence), Unseen: unseen(r),
	}
	a.Headline, a.Meaning = conclusion(proof)
	if key != nil {
		digest := sha256.New()
		err := WriteSigned(digest, r, key)
		if err == nil {
			a.KeyID, err = dsse.SHA256KeyID(key.Public())
		}
		if err != nil {
			return err
		}
		a.Envelope = hex.EncodeToString(digest.Sum(nil))
	}
	t, err := template.New("").Funcs(template.FuncMap{"join": strings.Join, "plain": Plain, "thousands": thousands}).Parse(attestationSource)
	if err != nil {
		return err
	}
	return t.Execute(w, a)
}

func levels(p audit.Proof, e *gates.Erasure) []level {
	row := func(name, question string, a audit.Answer) level {
		return level{name, question, answer(a, e), a.Outcome}
	}
	return []level{
		row("LOGICAL", "Does the system still list any of it?", p.Logical),
		row("PHYSICAL", "Do the store’s files still hold any of it, even in free space?", p.Physical),
		row("Copies", "Is any of it in the exports, logs or backups supplied?", p.Copies),
		row("SEMANTIC", "Does a record that may be theirs say much the same?", p.Semantic),
		row("MODEL", "Does the language model still give it away?", p.Model),
	}
}

func answer(a audit.Answer, e *gates.Erasure) string {
	switch a.Outcome {
	case checks.Passed:
		if a.Partial {
			return fmt.Sprintf("Nothing was found. Of %d items, %d could not be told apart; see below.", e.Texts, e.Indistinct)
		}
		return "No. Nothing was found."
	case checks.Failed:
		return "Yes. The report has " + plural(a.Findings, "finding") + "."
	case checks.Flagged:
		return "Perhaps. The report has " + plural(a.Findings, "finding") + " for a person to judge."
	case checks.Inconclusive:
		return "Not known. Nothing was found, but that proves too little."
	}
	return "Not examined."
}

func conclusion(p audit.Proof) (headline, meaning string) {
	switch p.Outcome {
	case checks.Passed:
		return "No trace of the erased data was found", "It is gone from what the system lists and from the files named below, within the limits stated at the end."
	case checks.Failed:
		return "The erasure is not complete", "Some of what had to go is still there. The report says where, and what removes it."
	}
	return "The erasure is not proven", map[audit.Gap]string{
		audit.OpenQuestion: "No remains were established, but the table below leaves a question open.",
		audit.NeverShown:   "Nothing was found, but no evidence shows that this person was ever in the system. A mistyped id would give the same result.",
		audit.AuditFailed:  "Nothing was found, but the audit as a whole did not pass. The report says why.",
		audit.NotListed:    "Nothing that names the person was found, but their memories themselves were not searched for.",
	}[p.Gap]
}

func sought(e *gates.Erasure) string {
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{e.Subjects, "account id"}, {e.Identifiers, "identifier"}, {e.Texts, "text"}, {e.Vectors, "vector"}} {
		if part.n > 0 {
			parts = append(parts, plural(part.n, part.noun))
		}
	}
	text := cmp.Or(strings.Join(parts, ", "), "Nothing") + "."
	if e.Identifiers > 0 {
		text += " An identifier is an e-mail address, a phone number or a name."
	}
	if !e.TicketCreatedAt.IsZero() {
		text += " Their keyed digests were taken before the erasure, on " + e.TicketCreatedAt.UTC().Format("2 January 2006") + ", so the search needed no copy of the data."
	}
	return text
}

func control(e *gates.Erasure) string {
	const also = "The same files were searched for records that rightly remain. "
	switch {
	case e.Files == 0:
		return "None: no file of the store was searched."
	case e.TextControl && e.VectorControl:
		return also + "Both a text and a vector were found, so the search can see into these files."
	case e.TextControl:
		return also + "A text was found, so the search can see texts in these files."
	case e.OwnersRead:
		return "No remaining record served as a control. The store’s own tables were read instead, row by row."
	}
	return also + "None was found, so the search may be blind to how this store writes."
}

func unseen(r *Report) []string {
	e := r.Erasure
	lines := []string{"Anything but the files above: other backups, replicas, logs and caches, freed disk blocks, and what a model was trained on.",
		"A memory that was put in other words, or translated."}
	for _, line := range []struct {
		holds bool
		text  string
	}{
		{e.SubjectsNeverShown > 0, "No evidence has ever shown " + plural(e.SubjectsNeverShown, "account id") + " of those searched for."},
		{!e.Listed, "The person’s texts and vectors were not known, and so not searched for."},
		{e.Listed && e.Vectors == 0, "No vector was known, so none was searched for."},
		{e.Subjects > 0 && e.Identifiers == 0, "No e-mail address, phone number or name was given, so none was searched for."},
		{e.SubjectsCommon > 0, "An account id could be any word or number, and was recognised only where it is marked as an owner."},
		{!e.TicketCreatedAt.IsZero(), "Digests find a text only by whole pieces of 32 to 63 bytes, and not what was stored after they were taken."},
		{e.Indistinct > 0, "Too short, or too like a remaining record, to be told apart: " + plural(e.Indistinct, "deleted item") + "."},
		{e.Unsearched > 0, "Encrypted, damaged or otherwise not searched in full: " + plural(e.Unsearched, "file") + "."},
		{len(r.Narrowed.Volatile)+len(r.Narrowed.Declarations) > 0, "The audit relied on the operator’s word in places, which the report lists."},
	} {
		if line.holds {
			lines = append(lines, line.text)
		}
	}
	return lines
}

// attest lists the evidence by digest. Where the files would not fit on the page, each kind has one digest for them all.
func attest(entries []gates.Evidence) (rows []attested) {
	const room, others = 8, "Logs and other evidence"
	names := map[string]string{"store": "Store", "export": "Export", "before": "Earlier export", "deleted": "List of deletions", "ticket": "Ticket"}
	groups := map[string][]string{}
	for _, e := range entries {
		name := cmp.Or(names[e.Kind], others)
		groups[name] = append(groups[name], e.SHA256)
	}
	for _, name := range []string{"Store", "Export", "Earlier export", "List of deletions", "Ticket", others} {
		digests := groups[name]
		if slices.Sort(digests); len(digests) > 1 && (name != "Store" || len(digests)+len(groups)-1 > room) {
			sum := sha256.Sum256([]byte(strings.Join(digests, "\n") + "\n"))
			rows = append(rows, attested{fmt.Sprintf("%s, %d files *", name, len(digests)), hex.EncodeToString(sum[:])})
			continue
		}
		for i, digest := range digests {
			if rows = append(rows, attested{name, digest}); len(digests) > 1 {
				rows[len(rows)-1].What = fmt.Sprintf("%s, file %d of %d", name, i+1, len(digests))
			}
		}
	}
	return rows
}

// Grouped reports whether a digest stands for several files.
func (a attestation) Grouped() bool {
	return slices.ContainsFunc(a.Evidence, func(e attested) bool { return strings.HasSuffix(e.What, "*") })
}

// thousands writes a number with a comma before each three digits.
func thousands(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
