package cli

import (
	"errors"
	"fmt"
	"regexp"
	"syscall"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/evidence"
)

// redacted returns an error as --redact shows it. A message can name any file,
// key or id of the audited system, so it is built anew from what cannot.
func redacted(err error) error {
	if _, ours := errors.AsType[audit.UsageError](err); ours || err == nil || errors.Is(err, errRed) || evidence.IsScratch(err) {
		return err
	}
	what := "could not audit"
	if read, ok := errors.AsType[*evidence.ReadError](err); ok {
		what = fmt.Sprintf("could not read %s %s", read.Kind, gates.Redact(read.Path))
		if line := regexp.MustCompile(`^line \d+\b`).FindString(read.Err.Error()); line != "" {
			what += ", " + line
		}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		what += ": " + errno.Error()
	}
	return errors.New(what + "; --redact hides the details, since they may name files or ids, so run again without it to see them")
}
