package config

import (
	"reflect"
	"slices"
	"strings"
)

// Effect is what a key lets the audited party do to the audit.
type Effect int

// The effects.
const (
	// Supplies adds evidence or a demand, or describes the system. It hides nothing.
	Supplies Effect = iota
	// Excludes leaves part of the system out.
	Excludes
	// Declares is a statement about the system that no evidence confirms.
	Declares
	// Accepts lets findings pass. The report lists each such entry by itself.
	Accepts
)

// effects has every key, or the section that holds it. A test holds it complete.
var effects = map[Effect]string{
	Supplies: `version system report export store before deleted log results tests probes profile strict standard keys
		records.lifecycle_events records.item_schema records.max_records erasure receipts.logs receipts.levels receipts.head recovery.manifest recovery.restored portability
		logging.regulated logging.head assembly.contexts assembly.events layers quality.comparisons
		artifact.file artifact.reply artifact.type artifact.canary artifact.decoy artifact.echo artifact.coverage_claimed
		handlers baseline canon remediations derived controls records.signed records.operators logging.critical_loggers`,
	Excludes: `gate exclude local scripts.exclude scripts.include`,
	Declares: `export_complete mapping records.model_output_ceiling records.alive_cap records.escalate_after_denials records.index_per_model
		receipts.start recovery.drilled_at logging.fields logging.events logging.retention_months logging.worm logging.start
		counters assembly.critical_zone_fraction assembly.overflow quality.runs
		artifact.syntax_verified artifact.new_type artifact.undisclosed scripts.standalone scripts.entry_points`,
	Accepts: `exceptions read_only`,
}

// KeysThat returns the keys with this effect that the config sets, in the order of the file's reference.
func (c *Config) KeysThat(effect Effect) (keys []string) {
	listed := strings.Fields(effects[effect])
	eachKey(reflect.ValueOf(*c), "", func(key string, value reflect.Value) bool {
		found := slices.Contains(listed, key)
		if found && !value.IsZero() {
			keys = append(keys, key)
		}
		return !found
	})
	return keys
}

// eachKey visits the keys of a section by their dotted paths, and those below a key if visit returns true.
func eachKey(section reflect.Value, prefix string, visit func(key string, value reflect.Value) (descend bool)) {
	for _, field := range reflect.VisibleFields(section.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if value := section.FieldByIndex(field.Index); name != "" && name != "-" && visit(prefix+name, value) && value.Kind() == reflect.Struct {
			eachKey(value, prefix+name+".", visit)
		}
	}
}
