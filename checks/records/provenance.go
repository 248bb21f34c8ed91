package records

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

var unboundAgent = rule{
	Check: checks.Check{
		ID:          "unbound-agent",
		Clause:      "Way:P2",
		Title:       "The agent that wrote a record is not among its sources",
		Demands:     "When created_by is an agent, by that or another name such as assistant or llm, its id is among sources[].agent_id, and equals source.agent_id if that is present.",
		Needs:       needsExport,
		Limits:      "Shows that the record agrees with itself, not that the caller was who it claimed. A foreign format binds nothing, so there it is a flag.",
		Remedy:      "Take both ids from the authenticated caller.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.CreatedBy | export.Sources,
	absent: "no record names an agent as its author and lists its sources",
	each: func(p *checks.Pass, it *Item) {
		named := it.ownFormat() || slices.ContainsFunc(it.Sources, func(c export.Contribution) bool { return c.AgentID != "" })
		if !isAgent(it.CreatorType) || it.CreatorID == "" || !named {
			return
		}
		p.Examined(1)
		outcome, author := severity.FailIf(it.ownFormat()), checks.Name(it.CreatorID)
		if !contributed(it.Record, it.CreatorID) {
			p.Reportf(outcome, it.place().As("sources"), "created_by is agent %s, which no entry of sources names", author)
		}
		if id := it.Source.AgentID; id != "" && id != it.CreatorID {
			p.Reportf(outcome, it.place().As("source.agent_id"), "created_by is agent %s, but source.agent_id is %s", author, checks.Name(id))
		}
	},
}

func contributed(rec *export.Record, agent string) bool {
	return slices.ContainsFunc(rec.Sources, func(c export.Contribution) bool { return c.AgentID == agent })
}

var placeholderHash = rule{
	Check: checks.Check{
		ID:          "placeholder-hash",
		Clause:      "Way:P2",
		Title:       "A source hash is a placeholder",
		Demands:     "Each record carries the hash of its source.",
		Needs:       needsExport,
		Limits:      "Judges the form only, since the source is not at hand. The standard's own examples use placeholders, so this is a flag.",
		Remedy:      "Hash the source's bytes, and write sha256: and the 64 hexadecimal digits.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.SourceHash,
	absent: "no record has a source hash",
	each: func(p *checks.Pass, it *Item) {
		if !it.Has.Has(export.SourceHash) {
			return
		}
		p.Examined(1)
		if fault := digestFault(it.Source.Hash); fault != "" {
			p.Flagf(it.place().As(fault), "provenance.source.hash is a placeholder: %s", fault)
		}
	},
}

var digestOfNothing = sync.OnceValue(func() string {
	sum := sha256.Sum256(nil)
	return hex.EncodeToString(sum[:])
})

// digestFault says why a hash, in hexadecimal or base64 and with or without the
// name of its algorithm, is not a real one.
func digestFault(hash string) string {
	algorithm, digest, named := strings.Cut(hash, ":")
	if !named {
		algorithm, digest = "", strings.TrimPrefix(hash, "sha256-")
	}
	sizes := []int{16, 20, 28, 32, 48, 64}
	if strings.EqualFold(algorithm, "sha256") {
		sizes = []int{sha256.Size}
	}
	isHex := slices.Contains(sizes, len(digest)/2) && len(digest)%2 == 0 && only(digest, hexDigit)
	switch {
	case !isHex && (!slices.Contains(sizes, len(strings.TrimRight(digest, "="))*6/8) || only(digest, hexDigit) || !only(digest, base64Digit)):
		return "not the length or alphabet of a digest"
	case strings.Contains(digest[1:len(digest)/2+len(digest)/4+4], digest[:len(digest)/2]):
		return "a repeated pattern"
	case digest == digestOfNothing():
		return "the digest of no bytes"
	}
	return ""
}

const (
	hexDigit = 1 << iota
	base64Digit
)

var alphabets = func() (table [256]uint8) {
	for _, c := range "0123456789abcdefABCDEF" {
		table[c] = hexDigit
	}
	for _, c := range "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/-_=" {
		table[c] |= base64Digit
	}
	return table
}()

func only(s string, alphabet uint8) bool {
	for i := range len(s) {
		alphabet &= alphabets[s[i]]
	}
	return alphabet != 0
}

var conflictingID = rule{
	Check: checks.Check{
		ID:          "conflicting-id",
		Clause:      "Way:P2",
		Title:       "One id names two different memories",
		Demands:     "An id names one record, and a change adds to its provenance.",
		Needs:       needsExport,
		Limits:      "An exact repeat, as from pages that overlap, counts once. In a foreign format, ids are compared within one tenant, subject and scope.",
		Remedy:      "Give the second memory its own id, or export only the latest revision.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.ID | export.Content,
	absent: "no record has an id",
	finish: func(p *checks.Pass, x *Index) {
		for _, e := range x.records {
			if x.packedID(e) == noID {
				continue
			}
			if p.Examined(1); !e.is(repeated) {
				continue
			}
			if first := x.records[x.find(e, x.packedID(e))]; first.content != e.content || first.subject != e.subject {
				at := x.place(first)
				p.Failf(x.place(e), "the record at %s:%d has the same id and another content or subject", checks.Name(at.Path), at.Line)
			}
		}
	},
}

var badSignature = rule{
	Check: checks.Check{
		ID:          "bad-identity-signature",
		Clause:      "Way:P2",
		Title:       "A record's signature does not verify",
		Demands:     "identity_signature is Ed25519 over the record's canonical JSON (RFC 8785), by a declared key.",
		Needs:       "an export with signed records (--export), and their public keys under keys in wayaudit.yaml",
		Limits:      "In edition 0.3 an unsigned record among signed ones is a flag, and with no keys nothing is checked. From 0.4 on both fail, as does an unsigned record where records.signed is declared. Any declared key may sign for any agent.",
		Remedy:      "Find out who changed the record, or declare the key that signed it.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Signature,
	absent: "no record is signed",
	each: func(p *checks.Pass, it *Item) {
		switch {
		case !it.Has.Has(export.Signature):
		case len(it.declared.Keys) == 0 && !p.Standard.Rules.SignaturesMustVerify:
			p.Lacks("records are signed, and no public key is declared; add them under keys in wayaudit.yaml")
		default:
			p.Examined(1)
			if fault := it.declared.Keys.Verify(it.Doc, it.Doc.Get("identity_signature"), it.Doc.Get("status")); fault != signing.Sound {
				p.Failf(it.place().As(string(fault)), "%s", fault.Explain())
			}
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		strict, some := p.Standard.Rules.SignaturesMustVerify, x.summary.Present(export.Signature) > 0
		why := "other records are signed"
		switch {
		case some && (strict || len(x.declared.Keys) > 0):
		case strict && x.declared.Signed:
			why = "the system declares that records are signed"
		default:
			return
		}
		for _, e := range x.records {
			if !e.is(signed) && !x.isForeign(e) {
				p.Examined(1)
				p.Reportf(severity.FailIf(strict), x.place(e).As(string(signing.Unsigned)), "%s and this one is not, so a change to it would not show", why)
			}
		}
	},
}

var blankField = rule{
	Check: checks.Check{
		ID:          "blank-provenance",
		Clause:      "Way:P2 Way:P6 §2.5",
		Title:       "A record's source, policy or embedding model is empty",
		Demands:     "Each record names its source and its policy with a version, and each vector its model with a version. The schema lets an empty text through.",
		Needs:       needsExport,
		Limits:      "Judges Way records only, and takes any other text as a name. A record without a vector needs no model.",
		Remedy:      "Fill the named field when the record is written.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	absent: "the export holds no Way record",
	each: func(p *checks.Pass, it *Item) {
		if !it.ownFormat() {
			return
		}
		p.Examined(1)
		judge := func(value string, path ...string) {
			// A field that is absent, or is no text, is left to the schema.
			if strings.TrimSpace(value) == "" && it.Doc.Get(path...).Kind() == jsontree.String {
				field := strings.Join(path, ".")
				p.Failf(it.place().As(field), "%s is empty", field)
			}
		}
		judge(it.Source.Ref, "provenance", "source", "ref")
		judge(it.PolicyID, "provenance", "policy_id")
		judge(it.PolicyVersion, "provenance", "policy_version")
		if it.Embedding.VectorID != "" || it.Embedding.Dimension() > 0 {
			judge(it.Embedding.Model, "embedding", "model")
			judge(it.Embedding.Version, "embedding", "version")
		}
	},
}
