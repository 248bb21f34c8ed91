package canon

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/evidence"
)

// checkVectors holds each entry to what it promises, and each valid vector to our own gates.
func checkVectors(a *audit, s *section) {
	entries, _ := a.list(s, manifestFile)
	seen := map[string]bool{}
	for _, entry := range entries {
		id, vector := entry.Get("id").Str(), vectorPath(entry)
		if id == "" || seen[id] {
			s.faultf("%s: %s: each entry needs an id of its own", manifestFile, label(entry.Get("id")))
		}
		seen[id] = true
		valid, folder := entry.Get("expected").Str() == "PASS", "conformance/invalid"
		if valid {
			folder = "conformance/valid"
		}
		if path.Dir(vector) != folder {
			s.faultf("%s: %s: with this value of expected, the file must lie in %s", manifestFile, id, folder)
			continue
		}
		v, ok := a.object(s, vector)
		if !ok || isDeclared(entry) && !valid {
			continue
		}
		schema := recordSchemaFile
		if v.Has("artifact") {
			schema = tombstoneSchemaFile
		}
		if a.behaves(s, vector, schema, valid) && valid {
			a.auditVector(s, vector)
			checkExemplar(s, vector, v)
		}
	}
}

// auditVector audits a vector alone, as an export. A valid vector is held up
// as a model, so whatever the standard only recommends is demanded of it too.
func (a *audit) auditVector(s *section, vector string) {
	file := filepath.Join(a.tree.Dir, filepath.FromSlash(vector))
	result, err := gates.Run(a.ctx, gates.Options{
		Dir: filepath.Dir(file), Export: []string{file}, Gates: []string{"schema", "records", "erasure"}, Isolation: a.options.Isolation,
	})
	if err != nil {
		s.faultf("%s: %v", vector, err)
		return
	}
	for _, r := range result.Results {
		check, _ := gates.Find(r.ID)
		for _, f := range r.Findings {
			if f.Outcome == checks.Failed || slices.ContainsFunc([]string{"I15", "E11"}, check.Serves) {
				s.faultf("%s: %s (%s)", vector, f.Message, r.ID)
			}
		}
	}
}

// checkExemplar covers what an audit of real tombstones cannot fail without keys or a chain.
func checkExemplar(s *section, vector string, v value) {
	if !v.Has("artifact") {
		return
	}
	if !v.Get("cleared").Has("content.value", "embedding.vector", "subject_PII") {
		s.faultf("%s: cleared must list the content, the vector and the subject", vector)
	}
	if v.Get("preserved", "ed25519_signature").Str() == "" {
		s.faultf("%s: the signature is empty", vector)
	}
	if !evidence.TimeOf(v.Get("preserved", "deletion_log", "timestamp")).Valid {
		s.faultf("%s: the timestamp is not a time", vector)
	}
}
