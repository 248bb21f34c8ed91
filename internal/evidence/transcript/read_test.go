package transcript_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

const (
	header = `{"header":{"transcript_version":1,"driver":"jsonl","program":"p","seed":1,"capabilities":["add"],"confined":true}}` + "\n"
	trial  = `{"trial":{"scenario":"expiry","case":"c","steps":[{"role":"control","marker":"m","request":{"op":"search"},"response":{"items":[{"text":"M é","score":0.5}]}}]}}` + "\n"
	end    = `{"end":{"trials":1}}`
	whole  = header + trial + end
)

func TestParse(t *testing.T) {
	for _, text := range []string{whole, whole + "\n\n", strings.ReplaceAll(whole, "\n", "\r\n")} {
		got, err := transcript.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got.End == nil || len(got.Trials) != 1 || got.Trials[0].Line != 2 || !got.Trials[0].Steps[0].Holds() {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestCutOffAnywhereHasNoEnd(t *testing.T) {
	for n := range len(whole) {
		got, err := transcript.Parse([]byte(whole[:n]))
		if (err != nil) != (n < len(header)-1) || err == nil && got.End != nil {
			t.Errorf("cut after %d bytes: got %+v, %v", n, got, err)
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	for _, tt := range []struct{ name, old, new, want string }{
		{"another kind of file", header, "{}\n", "not a probe transcript"},
		{"a later version", `_version":1`, `_version":3`, "upgrade"},
		{"version 2 without a date", `_version":1`, `_version":2,"system":"s"`, "lacks the system or the date"},
		{"version 2 without a system", `_version":1`, `_version":2,"date":"2027-01-31T12:00:00Z"`, "lacks the system or the date"},
		{"too many items", `"items":[`, `"items":[` + strings.Repeat("{},", transcript.MaxObjects), "more than the limit"},
		{"a stored verdict", `"case":"c"`, `"case":"c","verdict":"pass"`, "line 2: not JSON in the shape"},
		{"two transcripts in one", end, end + "\n" + whole, "line 4: text after the end"},
		{"two values on a line", "}}\n" + end, "}}" + end, "line 2"},
		{"a line cut in the middle", "]}}\n" + end, "\n" + end, "line 2"},
		{"unknown scenario", "expiry", "secret", "unknown scenario"},
		{"unknown role", "control", "secret", "step 1 has no known role"},
		{"unknown operation", "search", "secret", "unknown operation"},
		{"nothing to look for", `"marker":"m",`, "", "no marker"},
		{"a response and a failure", `"marker"`, `"failure":"exited","marker"`, "exactly one"},
		{"a null step", `"steps":[`, `"steps":[null,`, "step 1"},
		{"an item that is no object", `"items":[`, `"items":["secret",`, "line 2"},
	} {
		_, err := transcript.Parse([]byte(strings.Replace(whole, tt.old, tt.new, 1)))
		if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q and no quotation", tt.name, err, tt.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(whole))
	f.Add([]byte(header + `{"trial":{"scenario":"kill","case":"c","lacks":["add"]}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if got, err := transcript.Parse(text); err == nil && len(got.Trials) > bytes.Count(text, []byte("\n")) {
			t.Errorf("%d trials from fewer lines", len(got.Trials))
		}
	})
}
