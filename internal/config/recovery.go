package config

import (
	"errors"

	"github.com/wayaudit/wayaudit/internal/timestamp"
)

// Recovery names the evidence of a restore drill (P6).
type Recovery struct {
	// Manifest is the backup's list of files, in the format of sha256sum.
	Manifest  string `yaml:"manifest"`
	Restored  string `yaml:"restored"`
	DrilledAt string `yaml:"drilled_at"`
}

func (r *Recovery) validate() error {
	if r.DrilledAt != "" && !timestamp.Parse(r.DrilledAt).Valid {
		return errors.New("drilled_at must be a date, such as 2027-01-31")
	}
	return nil
}
