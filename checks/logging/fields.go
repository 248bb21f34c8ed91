package logging

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var missingField = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "missing-log-field",
		Clause:      "§3.4",
		Title:       "Logged operations lack a field that the EU AI Act (Article 12) requires",
		Demands:     "Each operation is logged with its period, the database consulted, the input that matched, the persons involved, the agent, the policy version, a classification, the outcome, a time and a signature.",
		Needs:       "a log of operations (--log), with logging.fields in wayaudit.yaml if its names differ",
		Limits:      "Counts the entries for each field and file, and names the first. Traces and other logs that do not use these fields are a flag, and fail only under Profile B when no audit log is supplied beside them. So are the fields that MemoryOps' log has no place for, which fail under --profile or --gate schema.",
		Remedy:      "Write the field on every operation, or map your own name for it under logging.fields.",
		Criticality: checks.Important,
		Profiles:    "B",
		Listed:      true,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		audited := f.hasAuditLog()
		for _, file := range f.article12.conclude() {
			if !file.auditLog && audited {
				p.Notef("%s is no audit log, and another file is; its fields were not judged", checks.Name(file.Path))
				continue
			}
			demanded := file.auditLog || isEnterprise(p) || file.Format == telemetry.MemoryOps && p.Conformance
			file.report(p, p.Standard.Logging.RequiredFields, severity.FailIf(demanded))
		}
	},
}

var missingAttribute = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "missing-genai-attribute",
		Clause:      "§3.4",
		Title:       "GenAI operations lack an OpenTelemetry attribute",
		Demands:     "An operation names itself and its conversation; a tool call names the tool; a model call gives its usage.",
		Needs:       "a log with gen_ai attributes (--log)",
		Limits:      "A conversation id anywhere in the trace counts. OpenTelemetry makes these attributes conditional, so they fail only under Profile B.",
		Remedy:      "Set the attribute in your instrumentation.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		for _, file := range f.genAI.conclude() {
			file.report(p, p.Standard.Logging.GenAIAttributes, severity.FailIf(isEnterprise(p)))
		}
	},
}

// isEnterprise reports whether the audit is for the profile that demands all of §3.4.
func isEnterprise(p *checks.Pass) bool { return p.Profile.Letter == "B" }

func (f *Facts) hasAuditLog() bool {
	return slices.ContainsFunc(f.article12.files, func(t *tally) bool { return t.auditLog })
}

// Sets of fields, as constants of one bit each.
const (
	// ofLookups are the fields that only a search has.
	ofLookups telemetry.Fields = 1<<telemetry.ReferenceDB | 1<<telemetry.Input
	// ofAudits are the fields by which an entry shows itself to be one of an audit log.
	ofAudits telemetry.Fields = 1<<telemetry.Input | 1<<telemetry.Policy | 1<<telemetry.Classification
	// ofGenAI are the fields by which it shows itself to be a GenAI operation.
	ofGenAI telemetry.Fields = 1<<telemetry.Operation | 1<<telemetry.Tool | 1<<telemetry.Usage
	// ofActions are the fields that, together, tell of something that an agent did.
	ofActions telemetry.Fields = 1<<telemetry.Agent | 1<<telemetry.Outcome
	// ofTraces are the fields that one span gives for its whole trace.
	ofTraces  telemetry.Fields = 1<<telemetry.Conversation | 1<<telemetry.Agent | 1<<telemetry.Persons
	article12 telemetry.Fields = 1<<(telemetry.Signature+1) - 1<<telemetry.Period
)

// isAuditEntry reports whether the entry is written to §3.4: it has one of the
// fields that other logs have no use for, and half of them all.
func isAuditEntry(e *telemetry.Entry) bool {
	const least = 5
	return e.Format == telemetry.JSONLines && (e.Has&ofAudits != 0 || e.Has.Has(telemetry.Period)) && (e.Has&article12).Len() >= least
}

// operation is an entry that must have certain fields, or that lends some to its trace.
type operation struct {
	file  *telemetry.File
	line  int
	trace uint64
	// has is what the entry gives; the other two are what it must give.
	has, article12, genAI telemetry.Fields
	audit                 bool
}

func (b *Batch) addOperation(e *telemetry.Entry) {
	if e.Format == telemetry.JSONLines && e.Has&(ofAudits|ofGenAI|1<<telemetry.Period) == 0 && e.Has&ofActions != ofActions {
		return
	}
	if e.Format == telemetry.MemoryOpsView || e.Format == telemetry.Tombstone || e.Format == telemetry.TombstoneReceipt {
		return // another program's proofs are no log of operations
	}
	op := operation{file: e.File, line: e.Line, has: e.Has, audit: isAuditEntry(e)}
	name := e.Text(telemetry.Operation)
	switch {
	case e.Format == telemetry.OTLP && e.Kind != telemetry.Span && e.Has&ofAudits == 0:
	case !op.audit && (e.IsWarning || slices.Contains(telemetry.Events, e.Event)): // these have shapes of their own
	case op.audit, e.Format == telemetry.MemoryOps, e.Has&ofAudits != 0, name == "retrieval", name == "search_memory":
		op.article12 = article12
	case name != "":
		op.article12 = article12 &^ ofLookups
	case e.Format == telemetry.JSONLines && e.Has&ofActions == ofActions:
		op.article12 = article12
	}
	switch name {
	case "":
		if e.Has.Has(telemetry.Usage) || e.Has.Has(telemetry.Tool) {
			op.genAI = telemetry.Set(telemetry.Operation)
		}
	case "execute_tool":
		op.genAI = telemetry.Set(telemetry.Conversation, telemetry.Tool)
	case "chat", "generate_content", "text_completion":
		op.genAI = telemetry.Set(telemetry.Conversation)
		if !e.Has.Has(telemetry.ErrorType) { // a call that failed has used nothing
			op.genAI |= telemetry.Set(telemetry.Usage)
		}
	case "create_agent", "create_memory_store", "delete_memory_store", "embeddings": // these may serve no conversation
		op.genAI = telemetry.Set(telemetry.Operation)
	default:
		op.genAI = telemetry.Set(telemetry.Conversation)
	}
	if e.TraceID != "" {
		op.trace = xxh3.HashString(strings.ToLower(e.TraceID))
	}
	if op.article12|op.genAI != 0 || op.trace != 0 && op.has&ofTraces != 0 {
		b.operations = append(b.operations, op)
	}
}

// coverage counts, for each file, the operations that lack each field.
type coverage struct {
	files  []*tally
	traces map[uint64]telemetry.Fields
	// waiting are gaps that a later span of the trace may fill.
	waiting []gap
}

type gap struct {
	tally   *tally
	line    int
	trace   uint64
	missing telemetry.Fields
}

type tally struct {
	*telemetry.File
	auditLog   bool
	operations int
	lacking    map[telemetry.Field]shortfall
}

type shortfall struct{ count, firstLine int }

func (c *coverage) add(op operation, needs telemetry.Fields) {
	if op.trace != 0 && op.has&ofTraces != 0 {
		if c.traces == nil {
			c.traces = map[uint64]telemetry.Fields{}
		}
		c.traces[op.trace] |= op.has & ofTraces
	}
	if needs == 0 {
		return
	}
	if len(c.files) == 0 || c.files[len(c.files)-1].File != op.file {
		c.files = append(c.files, &tally{File: op.file, lacking: map[telemetry.Field]shortfall{}})
	}
	t, missing := c.files[len(c.files)-1], needs&^op.has&^c.traces[op.trace]
	t.operations++
	t.auditLog = t.auditLog || op.audit
	if op.trace != 0 && missing&ofTraces != 0 {
		c.waiting = append(c.waiting, gap{t, op.line, op.trace, missing & ofTraces})
		missing &^= ofTraces
	}
	t.count(missing, op.line)
}

func (c *coverage) conclude() []*tally {
	for _, g := range c.waiting {
		g.tally.count(g.missing&^c.traces[g.trace], g.line)
	}
	c.waiting = nil
	return c.files
}

func (t *tally) count(missing telemetry.Fields, line int) {
	for field := range missing.Each() {
		s := t.lacking[field]
		if s.count++; s.count == 1 {
			s.firstLine = line
		}
		t.lacking[field] = s
	}
}

// report gives a finding for each of the standard's names that operations lack.
func (t *tally) report(p *checks.Pass, names []string, outcome checks.Outcome) {
	p.Examined(t.operations)
	for _, name := range names {
		field, _ := telemetry.FieldNamed(name)
		if s := t.lacking[field]; s.count > 0 {
			at := checks.Place{Subject: name, Path: t.Path, Line: s.firstLine, Key: string(t.Format)}
			p.Reportf(outcome, at, "%d of %d operations lack %s; this is the first", s.count, t.operations, name)
		}
	}
}
