package secrets

import "testing"

func TestAUnixTimeIsInertOnlyUnderTheNameOfATime(t *testing.T) {
	for _, test := range []struct {
		name, value string
		inert       bool
	}{
		{"created_at", "1770000000", true},
		{"updatedAt", "1770000000123", true},
		{"timestamp", "1770000000.25", true},
		{"phone", "1770000000", false},
		{"reach_at", "14155550132", false},
		{"created_at", "4111111111111111", false},
		{"created_at", "1770000000 anna@example.org", false},
	} {
		if Inert(test.name, test.value) != test.inert {
			t.Errorf("%s: %s: want %t", test.name, test.value, test.inert)
		}
	}
}
