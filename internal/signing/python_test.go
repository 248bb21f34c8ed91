package signing

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// The wanted texts are what Python 3.11 prints for json.dumps(v, sort_keys=True, separators=(",", ":")).
func TestPythonForm(t *testing.T) {
	v, err := jsontree.Parse(`{"😀": [], "\uffff": {}, "hash": 1, "n": [1.0, 0.000025, 1E16, 7], "s": "é\u007f\n<\"", "o": {"hash": null}}`)
	if err != nil {
		t.Fatal(err)
	}
	for form, want := range map[Python]string{
		{ASCII: true}: `{"n":[1.0,2.5e-05,1e+16,7],"o":{"hash":null},"s":"\u00e9\u007f\n<\"","\uffff":{},"\ud83d\ude00":[]}`,
		{}:            `{"n":[1.0,2.5e-05,1e+16,7],"o":{"hash":null},"s":"é` + "\x7f" + `\n<\"","` + "\uffff" + `":{},"😀":[]}`,
	} {
		if got := string(form.Append(nil, v, "hash")); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", form, got, want)
		}
	}
}
