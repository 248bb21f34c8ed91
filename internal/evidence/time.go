package evidence

import (
	"github.com/wayaudit/wayaudit/internal/timestamp"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Time is a time as evidence states it.
type Time timestamp.Time

// ParseTime reads an ISO 8601 date or time.
func ParseTime(text string) Time { return Time(timestamp.Parse(text)) }

// TimeOf reads a JSON value as ParseTime does.
func TimeOf(v jsontree.Value) Time {
	if !v.IsSet() {
		return Time{}
	}
	return ParseTime(v.Str())
}
