package config

import (
	"errors"
	"reflect"
	"strings"
)

// Mapping says where the items of an in-house export keep each Way field. A
// value is a key, a dotted path of keys, or the name of a CSV column.
type Mapping struct {
	// Items is the path of the array of items, if a wrapper object holds them.
	Items string `yaml:"items"`
	// Table is the table of the memories, in a SQLite database.
	Table string `yaml:"table"`

	SchemaVersion string `yaml:"schema_version"`
	ID            string `yaml:"id"`
	Type          string `yaml:"type"`
	Subject       string `yaml:"subject"`
	SubjectType   string `yaml:"subject_type"`
	Tenant        string `yaml:"tenant"`
	Scope         string `yaml:"scope"`
	Content       string `yaml:"content"`
	ContentFormat string `yaml:"content_format"`
	Sensitivity   string `yaml:"sensitivity"`
	Exportable    string `yaml:"exportable"`
	State         string `yaml:"state"`
	Revision      string `yaml:"revision"`
	Degraded      string `yaml:"degraded"`

	Retention string `yaml:"retention"`
	TTLDays   string `yaml:"ttl_days"`
	ValidFrom string `yaml:"valid_from"`
	ValidTo   string `yaml:"valid_to"`
	ValidAt   string `yaml:"valid_at"`
	InvalidAt string `yaml:"invalid_at"`

	CreatedAt       string `yaml:"created_at"`
	UpdatedAt       string `yaml:"updated_at"`
	CreatedBy       string `yaml:"created_by"`
	CreatedByType   string `yaml:"created_by_type"`
	SourceType      string `yaml:"source_type"`
	SourceRef       string `yaml:"source_ref"`
	SourceHash      string `yaml:"source_hash"`
	PolicyID        string `yaml:"policy_id"`
	PolicyVersion   string `yaml:"policy_version"`
	Confidence      string `yaml:"confidence"`
	ConfidenceAfter string `yaml:"confidence_after"`
	History         string `yaml:"transformation_history"`
	Sources         string `yaml:"sources"`
	VisibleTo       string `yaml:"visible_to"`

	Vector           string `yaml:"vector"`
	EmbeddingModel   string `yaml:"embedding_model"`
	EmbeddingVersion string `yaml:"embedding_version"`
	EmbeddingTrust   string `yaml:"embedding_trust"`

	Supersedes    string `yaml:"supersedes"`
	DerivedFrom   string `yaml:"derived_from"`
	InvalidatedBy string `yaml:"invalidated_by"`
	ContestedBy   string `yaml:"contested_by"`
}

func (m *Mapping) validate() error {
	// Without it, a mapping can only add to mem0's formats what a team keeps in their metadata.
	for _, value := range reflect.ValueOf(*m).Fields() {
		if path := value.String(); m.Content == "" && path != "" && !strings.HasPrefix(path, "metadata.") && !strings.HasPrefix(path, "payload.") {
			return errors.New(`needs the key "content", naming the field that holds a memory's text`)
		}
	}
	return nil
}
