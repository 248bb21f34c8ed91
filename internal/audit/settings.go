package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/prose"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

// Settings is gates.Settings.
type Settings struct {
	System, EmbeddingModel, PolicyVersion, Target, File      string
	Now                                                      time.Time
	Profile                                                  string
	Gates                                                    []string
	Strict, Staged, Since, NoExceptions, Redact, AllFindings bool
	SinceByCount                                             bool
	Commit                                                   string
	Dirty                                                    bool
	TreeDigest                                               string
}

// Auditor is gates.Auditor.
type Auditor struct {
	Author, Scope, Opinion string
	SelfStated             bool
}

// revision says which state of the tree was audited.
type revision struct {
	commit, digest string
	dirty          bool
}

func (r *Run) readRevision() (err error) {
	if r.in.Tree == nil {
		return nil
	}
	r.revision.commit, r.revision.dirty = r.in.Tree.Checkout()
	if r.options.Redact && r.revision.commit != "" {
		r.revision.commit = r.show(r.revision.commit) // it would tell which repository this is
	}
	if r.options.DigestTree {
		if r.revision.digest, err = r.in.Tree.Digest(); err != nil {
			return fmt.Errorf("take the digest of the audited tree: %w", err)
		}
	}
	return nil
}

func (r *Run) settings() Settings {
	seen := func(values []string) string {
		if slices.ContainsFunc(values, prose.IsSentence) {
			return r.options.Hide(strings.Join(values, ", "))
		}
		return cmp.Or(r.show(strings.Join(values, ", ")), "not declared")
	}
	s := Settings{
		System:         r.show(r.in.Config.System.Name),
		EmbeddingModel: cmp.Or(r.show(r.in.Config.System.EmbeddingModel), seen(r.seen.Named.Models)),
		PolicyVersion:  cmp.Or(r.show(r.in.Config.System.PolicyVersion), seen(r.seen.Named.Policies)),
		File:           r.show(r.in.ConfigPath),
		Now:            r.env.Now,
		Profile:        r.env.Profile.Letter,
		Gates:          r.required,
		Strict:         r.options.Strict || r.in.Config.Strict,
		Staged:         r.in.Options.Staged,
		Since:          r.options.Since != nil,
		NoExceptions:   r.in.Options.NoExceptions,
		Redact:         r.options.Redact,
		AllFindings:    r.options.AllFindings,
		SinceByCount:   r.options.Since != nil && r.options.SinceByCount,
		Commit:         r.revision.commit,
		Dirty:          r.revision.dirty,
		TreeDigest:     r.revision.digest,
	}
	if r.in.Tree != nil {
		s.Target = r.show(cmp.Or(r.in.Options.Dir, "."))
	}
	return s
}

func (r *Run) auditor() Auditor {
	said, selfStated := r.in.Config.Report, !r.in.AuditorsConfig()
	if said == (config.Report{}) || selfStated && (r.in.Options.NoExceptions || r.options.Redact) {
		return Auditor{}
	}
	shown := func(words string) string { return secrets.Mask(r.in.Person.Hide(strings.TrimSpace(words))) }
	return Auditor{shown(said.Author), shown(said.Scope), shown(said.Opinion), selfStated}
}
