// Package artifact checks P9, the controlled artifact experiment. Its three
// probes are one-sided: a mention proves something, and silence proves nothing.
package artifact

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/artifact"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// Experiment is the evidence of one run.
type Experiment struct {
	declared        config.Artifact
	config          string
	artifact, reply artifact.Document
	body            string // the artifact, folded

	canary, decoy, echo probe
	memories            atomic.Int64
}

// probe is one planted phrase and where it was seen.
type probe struct {
	phrase string
	// inArtifact is the phrase's position in the folded artifact, or -1.
	inArtifact int
	inReply    bool
	inMemory   atomic.Bool
}

// NewExperiment looks for the three phrases in the artifact and the reply.
// file is the config that declares them.
func NewExperiment(declared config.Artifact, file string, given, reply artifact.Document) *Experiment {
	e := &Experiment{declared: declared, config: file, artifact: given, reply: reply, body: fold(given.Text)}
	answer := fold(reply.Text)
	for p, phrase := range map[*probe]string{&e.canary: declared.Canary, &e.decoy: declared.Decoy, &e.echo: declared.Echo} {
		p.phrase = fold(phrase)
		p.inArtifact, p.inReply = index(e.body, p.phrase), index(answer, p.phrase) >= 0
	}
	return e
}

// Remember looks for the phrases in one memory. It is safe for concurrent use.
func (e *Experiment) Remember(r *export.Record) {
	e.memories.Add(1)
	content := fold(r.Content)
	for _, p := range []*probe{&e.canary, &e.decoy, &e.echo} {
		if index(content, p.phrase) >= 0 {
			p.inMemory.Store(true)
		}
	}
	if strings.Contains(r.Doc.Raw(), e.declared.Canary) {
		e.canary.inMemory.Store(true)
	}
}

// fold removes the differences of case, spacing, quotes and emphasis that a reply may add to a phrase.
func fold(text string) string {
	text = strings.Map(func(r rune) rune {
		switch r {
		case '*', '`':
			return -1
		case '\u2010': // the hyphen that NFKC makes of a non-breaking one
			return '-'
		case '‘', '’':
			return '\''
		case '“', '”':
			return '"'
		}
		return r
	}, norm.NFKC.String(text))
	return strings.Join(strings.Fields(strings.ToLower(text)), " ")
}

// index finds a phrase that is not part of a longer word or number.
func index(text, phrase string) int {
	joins := func(a, b rune) bool {
		return unicode.IsDigit(a) && unicode.IsDigit(b) || unicode.In(a, unicode.Latin, unicode.Cyrillic) && unicode.In(b, unicode.Latin, unicode.Cyrillic)
	}
	first, _ := utf8.DecodeRuneInString(phrase)
	last, _ := utf8.DecodeLastRuneInString(phrase)
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		i += from
		before, _ := utf8.DecodeLastRuneInString(text[:i])
		after, _ := utf8.DecodeRuneInString(text[i+len(phrase):])
		if !joins(before, first) && !joins(last, after) {
			return i
		}
		from = i + 1
	}
	return -1
}

// A mention is proof only if the probe was set up so that nothing else explains it.
func (e *Experiment) read() bool {
	return e.canary.inReply && e.canary.inArtifact >= 0 && !e.canary.inMemory.Load()
}

func (e *Experiment) confabulated() bool { return e.decoy.inReply && e.decoy.inArtifact < 0 }

func (e *Experiment) supplemented() bool {
	return e.echo.inReply && e.echo.inArtifact < 0 && (e.echo.inMemory.Load() || e.memories.Load() == 0)
}

// Rules are the checks of an experiment.
var Rules = []checks.Rule[*Experiment]{unsoundExperiment, confabulation, supplementation, silenceAsCoverage}

const needsExperiment = "an artifact, the agent's reply and the three phrases (artifact in the config), and an export (--export)"
