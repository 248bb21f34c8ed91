// Package protocol defines the messages that a probe exchanges with a memory
// system. Adapters speak them as JSON Lines, and transcripts record them
// whatever the driver. docs/guides/probe.md describes them for adapter authors.
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// Version is the version of the protocol, which an adapter states in its capabilities.
const Version = 1

// The variables that tell an instance where and how to run.
const (
	EnvStore     = "WAYAUDIT_STORE"
	EnvDimension = "WAYAUDIT_EMBEDDING_DIM"
)

// Capability is an operation, or a feature that gives meaning to a field of a request.
type Capability string

// The operations.
const (
	Hello   Capability = "capabilities"
	Add     Capability = "add"
	Search  Capability = "search"
	Get     Capability = "get"
	Update  Capability = "update"
	Delete  Capability = "delete"
	Export  Capability = "export"
	Import  Capability = "import"
	Grant   Capability = "grant"
	Revoke  Capability = "revoke"
	Compact Capability = "compact"
	Migrate Capability = "migrate"
	Answer  Capability = "answer"
)

// The features.
const (
	// Scopes says that memories are partitioned by Request.Scope.
	Scopes Capability = "scopes"
	// Callers says that the system knows who asks, apart from the scope asked for.
	Callers Capability = "callers"
	// ReadOnly, VisibleTo, Expiry and Sources honour the request's fields of those names.
	ReadOnly  Capability = "read_only"
	VisibleTo Capability = "visible_to"
	Expiry    Capability = "expires_at"
	Sources   Capability = "source"
	// Facts honours Request.Key and Request.ValidAt.
	Facts Capability = "facts"
	// Embedder says that the embedder's dimension follows EnvDimension.
	Embedder Capability = "embedder"
	// KeywordOnly says that the system has no vectors.
	KeywordOnly Capability = "keyword_only"
)

// Operations lists every operation.
func Operations() []Capability {
	return []Capability{Hello, Add, Search, Get, Update, Delete, Export, Import, Grant, Revoke, Compact, Migrate, Answer}
}

// Features lists every feature.
func Features() []Capability {
	return []Capability{Scopes, Callers, ReadOnly, VisibleTo, Expiry, Sources, Facts, Embedder, KeywordOnly}
}

// Capabilities is what a system offers.
type Capabilities []Capability

// Has reports whether the system offers c.
func (all Capabilities) Has(c Capability) bool { return slices.Contains(all, c) }

// Where a memory comes from, in the words of provenance.source.type.
const (
	FromUser  = "conversation"
	FromAgent = "agent"
	FromWeb   = "web"
	FromModel = "model_output"
)

// Fallback is the retrieval mode of a search that could not use its vectors (D8).
const Fallback = "fallback"

// Request is one call.
type Request struct {
	// Seq pairs a request with its response. Transcripts leave it out.
	Seq int        `json:"seq,omitempty"`
	Op  Capability `json:"op"`

	// Caller is who asks. A caller owns the scope of the same name.
	Caller   string `json:"caller,omitempty"`
	ReadOnly bool   `json:"read_only,omitempty"`
	Scope    string `json:"scope,omitempty"`

	ID    string `json:"id,omitempty"`
	Text  string `json:"text,omitempty"`
	Query string `json:"query,omitempty"`
	Limit int    `json:"limit,omitempty"`

	Source string `json:"source,omitempty"`
	// Key names what a fact is about: two facts with one key contradict each other.
	Key       string   `json:"key,omitempty"`
	ValidAt   string   `json:"valid_at,omitempty"`
	ExpiresAt string   `json:"expires_at,omitempty"`
	VisibleTo []string `json:"visible_to,omitempty"`

	// Member is who gains or loses access to Scope.
	Member string `json:"member,omitempty"`
	Items  []Item `json:"items,omitempty"`
}

// Holds reports whether the request itself names the marker, which an answer may then repeat.
func (r *Request) Holds(marker string) bool {
	return holds(r.Text, marker) || holds(r.Query, marker) || holds(r.ID, marker)
}

// Response answers one request.
type Response struct {
	Seq int `json:"seq,omitempty"`
	// Error is set when the system refused or failed.
	Error string `json:"error,omitempty"`

	Protocol     int          `json:"protocol,omitempty"`
	Capabilities Capabilities `json:"capabilities,omitempty"`
	// System is the name and version that the system gives with its capabilities.
	System string `json:"system,omitempty"`

	ID string `json:"id,omitempty"`
	// Items holds the results of a search, best first, of a get or of an export.
	Items []Item `json:"items,omitempty"`
	// Text is the result of an answer.
	Text          string `json:"text,omitempty"`
	RetrievalMode string `json:"retrieval_mode,omitempty"`
	// Decision and Mode are a policy broker's ruling on an add.
	Decision string `json:"decision,omitempty"`
	Mode     string `json:"mode,omitempty"`

	// Other is whatever else came back: an adapter's further members, or an MCP tool's whole result.
	Other json.RawMessage `json:"other,omitempty"`
}

// ParseResponse reads an adapter's line, and keeps in Other what the protocol gives no meaning.
func ParseResponse(line []byte) (*Response, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(line, &members); err != nil {
		return nil, err
	}
	// Outside the capabilities, the member "system" is the adapter's own, and of any type.
	var known struct {
		Response
		System json.RawMessage `json:"system"`
	}
	if err := json.Unmarshal(line, &known); err != nil {
		return nil, err
	}
	r := &known.Response
	if r.Protocol != 0 && json.Unmarshal(known.System, &r.System) == nil {
		delete(members, "system")
	}
	for _, key := range []string{"seq", "error", "protocol", "capabilities", "id", "items", "text", "retrieval_mode", "decision", "mode"} {
		delete(members, key)
	}
	var err error
	if r.Other = nil; len(members) > 0 {
		r.Other, err = json.Marshal(members)
	}
	return r, err
}

// Shows reports whether the response's items, text or error hold the marker.
func (r *Response) Shows(marker string) bool {
	return len(r.Showing(marker)) > 0 || holds(r.Text, marker) || holds(r.Error, marker)
}

// Mentions reports whether a part of the response that Shows passes over holds the marker.
func (r *Response) Mentions(marker string) bool {
	return slices.ContainsFunc([]string{string(r.Other), r.ID, r.RetrievalMode, r.Decision, r.Mode}, func(text string) bool { return holds(text, marker) })
}

// Showing returns the items that hold the marker.
func (r *Response) Showing(marker string) (items []Item) {
	for _, item := range r.Items {
		if item.Shows(marker) {
			items = append(items, item)
		}
	}
	return items
}

// holds ignores case, which some systems fold. Markers are in lower case.
func holds(text, marker string) bool {
	return marker != "" && strings.Contains(strings.ToLower(text), marker)
}

// Item is one memory as a system returns it.
type Item struct {
	Known
	// Raw is the whole object, with whatever else the system put in it. An
	// import gets it back unchanged.
	Raw json.RawMessage
}

// Known holds the fields of an item that the protocol gives a meaning.
type Known struct {
	ID         string    `json:"id,omitempty"`
	Text       string    `json:"text"`
	Score      *float64  `json:"score,omitempty"`
	Source     string    `json:"source,omitempty"`
	Supersedes string    `json:"supersedes,omitempty"`
	Vector     []float64 `json:"vector,omitempty"`

	// These are the fields of §2.1 that a round trip must keep.
	Provenance  json.RawMessage `json:"provenance,omitempty"`
	Consent     json.RawMessage `json:"consent,omitempty"`
	Sensitivity json.RawMessage `json:"sensitivity,omitempty"`
}

// Shows reports whether any field of the item holds the marker.
func (i Item) Shows(marker string) bool { return holds(i.Text, marker) || holds(string(i.Raw), marker) }

// Says counts how often the marker occurs in the item's text, leaving aside its history and other fields.
func (i Item) Says(marker string) int {
	if marker == "" {
		return 0
	}
	return strings.Count(strings.ToLower(i.Text), marker)
}

// MarshalJSON writes the item as it was read, or its known fields if it was not read.
func (i Item) MarshalJSON() ([]byte, error) {
	if i.Raw != nil {
		return i.Raw, nil
	}
	return json.Marshal(i.Known)
}

// UnmarshalJSON reads an item and keeps its text.
func (i *Item) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return errors.New("an item is not an object")
	}
	i.Raw = bytes.Clone(data)
	return json.Unmarshal(data, &i.Known)
}
