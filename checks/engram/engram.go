// Package engram checks a store of Engram against that program's evidence
// contract. What Engram reaches by itself in ordinary use is flagged, not failed.
package engram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

// Memories holds the checks that a bundle can support. They judge one store, or
// one memory of a bundle, at a time.
var Memories = []checks.Rule[*engram.Store]{memoryContract, scopeMismatch, dateOrder, expiredServed, indexMismatch}

// Stores holds the checks that need whole stores. They judge all of them together.
var Stores = []checks.Rule[*Facts]{
	traceFile, traceContract, traceHash, sessionMismatch, sourceMismatch, wrapperMismatch, noteEdited,
	missingEvidence, expiredEvidence, traceOverdue, supersession, hashMismatch, secret, legacyCollision, removedMemory,
}

const (
	needsStore  = "an Engram store (--export, or one under DIR)"
	needsEither = "an Engram store or bundle (--export, or a store under DIR)"
)

// Facts are the stores of one audit.
type Facts struct {
	roots []*engram.Store
	// bundles keep only the memories that are part of a supersession.
	bundles []*engram.Store
}

// Add takes a store, or one more memory of a bundle.
func (f *Facts) Add(s *engram.Store) {
	if !s.Bundle {
		f.roots = append(f.roots, s)
		return
	}
	if len(f.bundles) == 0 || f.bundles[len(f.bundles)-1].Path != s.Path {
		f.bundles = append(f.bundles, &engram.Store{Path: s.Path, Bundle: true})
	}
	bundle := f.bundles[len(f.bundles)-1]
	for _, m := range s.Memories {
		if isLinked(m) {
			bundle.Memories = append(bundle.Memories, m)
		}
	}
}

// Merge adds the facts of a later batch.
func (f *Facts) Merge(later *Facts) {
	for _, s := range slices.Concat(later.roots, later.bundles) {
		f.Add(s)
	}
}

// Empty reports whether no store or bundle was seen.
func (f *Facts) Empty() bool { return len(f.roots)+len(f.bundles) == 0 }

// each calls judge for every whole store. things names what the check looks at.
func (f *Facts) each(p *checks.Pass, things string, judge func(*engram.Store)) {
	if len(f.roots) == 0 {
		p.Lacks("a bundle cannot show this; name the store's folder with --export")
	}
	p.Nothing("the store has no %s", things)
	for _, s := range f.roots {
		judge(s)
	}
}

// atMemory places a finding at a key of a memory. One id can be in both scopes.
func atMemory(m *engram.Memory, key, kind string) checks.Place {
	return checks.Place{Subject: m.ID, Path: m.Path, Line: m.LineOf(key), Kind: kind, Key: string(m.Scope) + " " + m.Name + " " + key}
}

// about tells a finding from others of its kind by the name that it concerns.
func about(at checks.Place, name string) checks.Place {
	at.Key += " " + name
	return at
}

func atTrace(s *engram.Store, t *engram.Trace, key, kind string) checks.Place {
	return checks.Place{Subject: t.ID, Path: t.Path, Line: t.LineOf(key), Kind: kind, Key: string(s.Scope) + " " + key}
}

// atWrapper names the wrapper's trace, since its own name is made from its text.
func atWrapper(s *engram.Store, w *engram.Wrapper, key, kind string) checks.Place {
	return checks.Place{Subject: cmp.Or(w.TraceID(), w.Name), Path: w.Path, Line: w.LineOf(key), Kind: kind, Key: string(s.Scope) + " " + w.Name + " " + key}
}

func isTraceID(id string) bool {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	rest, ok := strings.CutPrefix(id, "tr_")
	return ok && rest != "" && strings.Trim(rest, allowed) == ""
}

func isCount(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
