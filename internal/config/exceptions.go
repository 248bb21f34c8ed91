package config

import (
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/timestamp"
)

// Exceptions lists the findings that are accepted for a time.
type Exceptions []Exception

// Exception accepts all findings of a check, or those with one fingerprint.
type Exception struct {
	Check       string `yaml:"check"`
	Fingerprint string `yaml:"fingerprint"`
	Reason      string `yaml:"reason"`
	Owner       string `yaml:"owner"`
	Expires     Expiry `yaml:"expires"`
}

func (e *Exception) validate() error {
	switch raw, err := hex.DecodeString(e.Fingerprint); {
	case e.Check == "" && e.Fingerprint == "":
		return errors.New("name a check or a fingerprint")
	case e.Fingerprint != "" && (err != nil || len(raw) != 8):
		return errors.New("a fingerprint is 16 hexadecimal digits; copy it from the report")
	}
	var missing []string
	for _, term := range [][2]string{
		{e.Reason, "give a reason"}, {e.Owner, "name an owner"}, {e.Expires.Text, "say when it expires, as in expires: 2027-01-31"},
	} {
		if strings.TrimSpace(term[0]) == "" {
			missing = append(missing, term[1])
		}
	}
	if len(missing) > 0 {
		return errors.New(strings.Join(missing, "; "))
	}
	return nil
}

// Expiry is a last day, which counts whole in UTC, or an RFC 3339 time.
type Expiry struct {
	// Text is the expiry as it was written.
	Text string
	end  time.Time
}

// UnmarshalYAML reads a date or a time, with or without quotes.
func (e *Expiry) UnmarshalYAML(node *yaml.Node) error {
	end := timestamp.Parse(node.Value)
	if !end.Valid {
		return errors.New("must be a date, such as 2027-01-31")
	}
	if *e = (Expiry{node.Value, end.Time}); end.DateOnly {
		e.end = end.AddDate(0, 0, 1)
	}
	return nil
}

// Passed reports whether the expiry lies behind now. An absent one never does.
func (e Expiry) Passed(now time.Time) bool { return e.Text != "" && !now.Before(e.end) }
