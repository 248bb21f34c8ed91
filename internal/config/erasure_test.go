package config

import (
	"strings"
	"testing"
)

func TestExpansionIsASize(t *testing.T) {
	if c, err := Parse("c.yaml", []byte("erasure: {max_expanded_mib: 3}")); err != nil || c.Erasure.MaxExpanded() != 3<<20 {
		t.Errorf("3 MiB became %+v, %v", c, err)
	}
	if _, err := Parse("c.yaml", []byte("\nerasure: {max_expanded_mib: -1}")); err == nil || !strings.HasPrefix(err.Error(), "c.yaml:2:") {
		t.Errorf("a negative size gives %v, and not an error at its line", err)
	}
}
