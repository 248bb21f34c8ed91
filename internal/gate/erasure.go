package gate

import (
	"io"
	"time"
)

// Erasure says what an audit searched for and how, in numbers alone: nothing in it identifies a person.
type Erasure struct {
	// Request is the auditor's reference. It is left out, and RequestWithheld set, if it names the person.
	Request         string `json:"request,omitempty"`
	RequestWithheld bool   `json:"request_withheld,omitempty"`
	// Subjects counts the owner ids, SubjectsNeverShown those that no evidence has ever held,
	// and SubjectsCommon those that could be any word or number.
	Subjects           int `json:"subjects"`
	SubjectsNeverShown int `json:"subjects_never_shown"`
	SubjectsCommon     int `json:"subjects_common"`
	Identifiers        int `json:"identifiers"`
	// Texts and Vectors count the deleted ones, and Indistinct the items of which either cannot be told from a survivor's.
	Texts      int `json:"texts"`
	Vectors    int `json:"vectors"`
	Indistinct int `json:"indistinct"`
	// Listed says that the audit was told what was deleted, and TicketCreatedAt when a ticket recorded that.
	Listed          bool      `json:"listed"`
	TicketCreatedAt time.Time `json:"ticket_created_at,omitzero"`

	// Systems names the store systems that were recognised.
	Systems []string `json:"systems,omitempty"`
	// Files and Bytes measure the stores, and Copies counts the files that were searched beside them.
	Files  int   `json:"store_files"`
	Bytes  int64 `json:"store_bytes"`
	Copies int   `json:"other_files"`
	// Unsearched counts the files of either kind that the search could not see through.
	Unsearched int `json:"files_not_searched"`
	// Encodings lists those that the search undoes.
	Encodings []string `json:"encodings,omitempty"`
	// TextControl and VectorControl say that it came across a surviving record's, and OwnersRead that it read whose the store's records are.
	TextControl   bool `json:"text_control_found"`
	VectorControl bool `json:"vector_control_found"`
	OwnersRead    bool `json:"owners_read"`

	// Remedy writes the script that removes what was found. It is nil in a report that was read back.
	Remedy io.WriterTo `json:"-"`
}
