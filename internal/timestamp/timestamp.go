// Package timestamp reads times as programs and people write them.
package timestamp

import (
	"strconv"
	"strings"
	"time"
)

// Time is a time as a file states it. The zero value is one that is absent or null.
type Time struct {
	time.Time
	// Stated is set when the file gives a value, and Valid when that value is a time.
	Stated, Valid bool
	// DateOnly marks a bare date, which is read as the start of that day in UTC.
	DateOnly bool
	// Spaced marks a time with a space in the place of the T, Zoneless one without a zone, and Counted a Unix time.
	Spaced, Zoneless, Counted bool
	// Digits is how many decimal places of a second a Unix time counts: 0 for seconds, 3 for milliseconds.
	Digits int8
}

// layouts are what memory systems, Python and PostgreSQL write. A time without a zone is UTC.
var layouts = []string{
	"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04",
}

// Parse reads an ISO 8601 date or time, with T or a space between the two.
func Parse(text string) Time {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return Time{Time: t, Stated: true, Valid: true}
	}
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return Time{Time: t, Stated: true, Valid: true, DateOnly: true}
	}
	spaced := strings.Contains(text, " ")
	text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return Time{Time: t, Stated: true, Valid: true, Spaced: spaced, Zoneless: !strings.Contains(layout, "Z")}
		}
	}
	return Time{Stated: true}
}

// Loose reads what Parse does, the spellings of some databases, and a count
// since 1970, whose size tells its unit. A count under least is no time.
func Loose(text string, least float64) Time {
	if !strings.Contains(text, "-") {
		// Windows PowerShell's ConvertTo-Json wraps the count.
		if t := count(strings.TrimSuffix(strings.TrimPrefix(text, "/Date("), ")/"), least); t.Valid {
			return t
		}
	}
	if len(text) >= len(time.DateOnly) && text[4] == '/' { // with the year first, the order is not in doubt
		text = strings.Replace(text, "/", "-", 2)
	}
	// Neo4j appends the zone's name in brackets, and BigQuery a space and UTC.
	text, _, _ = strings.Cut(text, "[")
	return Parse(strings.TrimSuffix(text, " UTC"))
}

// count reads seconds, milliseconds, microseconds or nanoseconds.
func count(text string, least float64) Time {
	// As seconds this is the year 5138, so a larger number has a finer unit.
	const most = 1e11
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(number >= least && number < most*1e9) {
		return Time{}
	}
	perSecond, digits := int64(1), int8(0)
	for number >= most*float64(perSecond) {
		perSecond, digits = perSecond*1000, digits+3
	}
	t := time.UnixMicro(int64(number/float64(perSecond)*1e6 + 0.5))
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil { // which a float would round
		t = time.Unix(whole/perSecond, whole%perSecond*(int64(time.Second)/perSecond))
	}
	return Time{Time: t.UTC(), Stated: true, Valid: true, Counted: true, Digits: digits}
}
