package export

import (
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// RetainedUntil returns the end of retention: valid_to, or else the end of the TTL.
func (r *Record) RetainedUntil() evidence.Time {
	const forever = 1 << 20 // days
	if r.ValidTo.Valid || r.RetentionMode != "ttl" || !r.TTLDays.Set {
		return r.ValidTo
	}
	start := r.ValidFrom
	if !start.Valid {
		start = r.CreatedAt
	}
	start.Time = time.UnixMilli(start.UnixMilli() + int64(min(r.TTLDays.Value, forever)*float64((24*time.Hour).Milliseconds())))
	return start
}

// RevisedAt returns the time of the last change that the record shows, or the zero time.
func (r *Record) RevisedAt() time.Time {
	revised := r.UpdatedAt.Time
	for _, step := range r.History {
		if step.At.After(revised) {
			revised = step.At.Time
		}
	}
	return revised
}
