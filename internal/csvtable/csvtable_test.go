package csvtable

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"plain", "id,user_id\n1,\" a,b\"\n", `2["1" " a,b"]`},
		{"under a title, with semicolons", "Memories\n\nID;User ID\n1;a\n", `4["1" "a"]`},
		{"a space after each comma", "id, user_id\n1, \"a,b\"\n", `2["1" "a,b"]`},
		{"a quote within a cell between tabs", "id\tuser_id\n1\ta \"b\"\n", `2["1" "a \"b\""]`},
		{"two files joined", "id,user_id\n1,a\n,\n\ufeffid,user_id\n2,b\n", `2["1" "a"]5["2" "b"]`},
		{"empty cells past the last column", "id,user_id\n1,a,,\n", `2["1" "a"]`},
		{"a short row", "id,user_id\n1\n2,b\n", `2[]the row has 1 cells and the header 23["2" "b"]`},
		{"a stray quote", "id,user_id\n1,a\"\n", `2[]bare " in non-quoted-field`},
	} {
		tables := Candidates([]byte(test.text))
		i := slices.IndexFunc(tables, func(t Table) bool { return t.Has("id", "user_id") })
		if i < 0 {
			t.Fatalf("%s: no header among %v", test.name, tables)
		}
		got := ""
		err := tables[i].Read(strings.NewReader(test.text), func(row Row) error {
			got += fmt.Sprintf("%d%q%s", row.Line, row.Cells, row.Fault)
			return nil
		})
		if err != nil || got != test.want || !slices.Equal(tables[i].Names(), []string{"id", "user_id"}) {
			t.Errorf("%s: got %s, %v, under %q", test.name, got, err, tables[i].Names())
		}
	}
}
