package evidence

import (
	"errors"
	"fmt"
	"io/fs"
)

// ReadError says which input could not be read, once and in the user's spelling.
type ReadError struct {
	Kind, Path string
	Err        error
}

func (e *ReadError) Error() string { return fmt.Sprintf("read %s %s: %v", e.Kind, e.Path, e.Err) }

func (e *ReadError) Unwrap() error { return e.Err }

func readError(kind, shown string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &ReadError{kind, shown, err}
}
