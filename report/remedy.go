package report

import (
	"errors"
	"io"
)

// WriteRemedy writes a POSIX shell script that removes what the erasure gate
// found. An operator runs it on the stopped store; wayaudit never does.
func WriteRemedy(w io.Writer, r *Report) error {
	if r.Erasure == nil || r.Erasure.Remedy == nil {
		return errors.New("format remedy needs an audit of an erasure: name the store with --store, and run the gate erasure")
	}
	_, err := r.Erasure.Remedy.WriteTo(w)
	return err
}
