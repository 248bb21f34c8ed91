package backup

import (
	"strings"
	"testing"
)

var digest = strings.Repeat("ab", 32)

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		digest + "  ./a b.db\r\n":             "a b.db",
		digest + " *dir/a.db":                 "dir/a.db",
		strings.ToUpper(digest) + "  a":       "a",
		`\` + digest + `  a\nb\\n`:            "a\nb\\n",
		"SHA256 (a) = b.db) = " + digest:      "a) = b.db",
		"# made on Monday\n" + digest + "  a": "a",
	} {
		entries, err := parse(line, "m")
		if err != nil || len(entries) != 1 || entries[0].Name != want || entries[0].SHA256 != digest {
			t.Errorf("parse(%q) = %v, %v; want the name %q", line, entries, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{digest + "  a", "SHA256 (a) = " + digest, "SHA256 ) = ", `\`, digest[:32] + "  md5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := parse(text, "m")
		rebase(entries, nil)
		for _, e := range entries {
			if len(e.SHA256) != 64 || e.Name == "" {
				t.Errorf("accepted %+v", e)
			}
		}
	})
}
