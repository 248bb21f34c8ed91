package export

import (
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Origin says where an item stands.
type Origin struct {
	Path   string
	Line   int
	Format *Format
}

// Record is one memory in the terms of the Way record, whatever its format.
// No field is ever filled with a default: Has says which ones the source gave.
//
// A record is valid only during the call that delivers it. Its strings outlive
// the call but pin the record's whole text, so clone those that you keep.
type Record struct {
	Origin
	// Doc is the item as the export has it; missing where that is not JSON.
	Doc jsontree.Value
	Has Fields

	ID, Type string
	// LocalID is the system's own name for the record, where that is not unique
	// and ID adds to it: a LangGraph key, an MCP entity, an Engram id.
	LocalID string
	// Realm names the file, store or agent within which alone ids and texts can be compared.
	Realm                  string
	SubjectType, SubjectID string
	// Tenant is the partition that some systems keep beside the subject.
	Tenant string
	// Thread is the part of a subject's memory that the system searches on its
	// own. One fact in two threads is no repeat.
	Thread      Thread
	Scope       string
	Content     string
	Sensitivity string
	// Unexportable is set when consent.exportable is false.
	Unexportable bool

	RetentionMode      string
	TTLDays            Number
	ValidFrom, ValidTo evidence.Time // how long the system keeps it
	ValidAt, InvalidAt evidence.Time // when it is true in the world

	CreatedAt, UpdatedAt        evidence.Time
	CreatorType, CreatorID      string
	Source                      Source
	PolicyID, PolicyVersion     string
	Confidence, ConfidenceAfter Number
	History                     []Step
	Sources                     []Contribution
	VisibleTo                   []string

	Embedding EmbeddingInfo
	Revision  Number

	Supersedes, DerivedFrom    []string
	InvalidatedBy, ContestedBy string
	// Episodes are the raw inputs that a graph's fact was drawn from. Any one of them supports it.
	Episodes []string
	// Collects marks a summary into which the system copies other records' texts, one to a line.
	Collects bool

	// State is a lifecycle state that a foreign format stores, in the standard's spelling,
	// or "unapproved" for what the system's write policy has not admitted.
	State string
	// Verbatim marks what was kept as it came and is no statement of a fact: a
	// message of a conversation, a chunk of a document, a heading, a block of code.
	Verbatim bool
	// CreatedAgain is the time of creation in a second column, where the system writes it twice.
	CreatedAgain evidence.Time
	// Instruction marks a record that is an instruction by design, such as a persona.
	Instruction bool
	// degraded is the mapped mark of [Record.IsDegraded].
	degraded     jsontree.Value
	lastTimeText string
	lastTime     evidence.Time
}

// Thread names the agent, application and run for which a record is kept. Any may be empty.
type Thread struct{ Agent, App, Run string }

// Number is a number that may be absent.
type Number struct {
	Value float64
	Set   bool
}

func numberOf(v jsontree.Value) Number {
	value, ok := v.Float()
	return Number{value, ok}
}

// Source is provenance.source.
type Source struct{ Type, Ref, Hash, AgentID string }

// Step is one entry of provenance.transformation_history.
type Step struct {
	Op, From string
	// By is its agent_id, and Outcome what it says of how it ended, if anything.
	By, Outcome   string
	At            evidence.Time
	Before, After Number
}

// Contribution is one entry of provenance.sources.
type Contribution struct {
	AgentID, SessionID string
	At                 evidence.Time
}

// Tombstone is a deletion marker. It is valid only during the call that delivers it.
type Tombstone struct {
	Origin
	Doc jsontree.Value
	// OfRecord is the id of the deleted record.
	OfRecord string
}

// Aside is a part of an export that is no memory and yet can hold text, such
// as an agent's messages. It is valid only during the call that delivers it.
type Aside struct {
	Origin
	// Name says which part it is, "agents[0].secrets", or whose metadata.
	Name string
	Doc  jsontree.Value
	// Credentials marks a part in which every value is a secret.
	Credentials bool
}

// Malformed is an item that could not be read as its format.
type Malformed struct {
	Origin
	Problem, Detail string
}
