package config

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEveryKeyHasAnEffect(t *testing.T) {
	unseen := map[string]bool{}
	for _, keys := range effects {
		for key := range strings.FieldsSeq(keys) {
			unseen[key] = true
		}
	}
	eachKey(reflect.ValueOf(Config{}), "", func(key string, value reflect.Value) bool {
		listed := unseen[key]
		if delete(unseen, key); !listed && value.Kind() != reflect.Struct {
			t.Errorf("ask what %s lets the audited party hide, and add it to effects in narrowing.go", key)
		}
		return !listed
	})
	for key := range unseen {
		t.Errorf("effects names %s, which is no key", key)
	}
}

func TestKeysNamesOnlyWhatIsSet(t *testing.T) {
	c, err := Parse("c.yaml", []byte("export: m.jsonl\nexport_complete: true\nexclude: vendor\nlogging: {worm: false, retention_months: 12}"))
	if err != nil {
		t.Fatal(err)
	}
	if got := c.KeysThat(Declares); !slices.Equal(got, []string{"export_complete", "logging.retention_months"}) {
		t.Errorf("got %v", got)
	}
}
