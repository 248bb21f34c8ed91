package evidence

import (
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Time is a time as evidence states it. The zero value is one that is absent or null.
type Time struct {
	time.Time
	// Stated is set when the evidence gives a value, and Valid when that value is a time.
	Stated, Valid bool
	// DateOnly marks a bare date, which is read as the start of that day in UTC.
	DateOnly bool
	// Spaced marks a time with a space in the place of the T, Zoneless one without a zone, and Counted a Unix time.
	Spaced, Zoneless, Counted bool
}

// timeLayouts are what memory systems, Python and PostgreSQL write. A time without a zone is UTC.
var timeLayouts = []string{
	"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04",
}

// ParseTime reads an ISO 8601 date or time, with T or a space between the two.
func ParseTime(text string) Time {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return Time{Time: t, Stated: true, Valid: true}
	}
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return Time{Time: t, Stated: true, Valid: true, DateOnly: true}
	}
	spaced := strings.Contains(text, " ")
	text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return Time{Time: t, Stated: true, Valid: true, Spaced: spaced, Zoneless: !strings.Contains(layout, "Z")}
		}
	}
	return Time{Stated: true}
}

// TimeOf reads a JSON value as ParseTime does.
func TimeOf(v jsontree.Value) Time {
	if !v.IsSet() {
		return Time{}
	}
	return ParseTime(v.Str())
}
