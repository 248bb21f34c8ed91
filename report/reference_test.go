package report

import (
	"bytes"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestReferenceIsCurrent(t *testing.T) {
	var want bytes.Buffer
	if err := WriteReference(&want); err != nil {
		t.Fatal(err)
	}
	testkit.Generated(t, "docs/reference/checks.md", want.Bytes())
}
