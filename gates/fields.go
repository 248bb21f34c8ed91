package gates

import (
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// FieldTable says which of the fields of §2.1 an export has.
type FieldTable struct {
	Path    string  `json:"path"`
	Format  string  `json:"format"`
	Records int     `json:"records"`
	Fields  []Field `json:"fields"`
}

// Field is one row of a field table.
type Field struct {
	Name     string `json:"name"`
	Required bool   `json:"required"`
	// State is "present" in all records, "omitted" from some or all, or "inexpressible" in the format.
	State string `json:"state"`
	// Present counts the records that have the field.
	Present int `json:"present"`
}

func fieldTables(result *audit.Result) []FieldTable {
	var tables []FieldTable
	for _, e := range result.Exports {
		if e.Records == 0 {
			continue
		}
		table := FieldTable{Path: result.Show(e.Path), Format: e.Format.Name, Records: e.Records}
		for field := range export.AllFields.Each() {
			row := Field{field.String(), export.Required.Has(field), "present", e.Present(field)}
			if !e.Format.Expresses.Has(field) {
				row.State = "inexpressible"
			} else if row.Present < e.Records {
				row.State = "omitted"
			}
			table.Fields = append(table.Fields, row)
		}
		tables = append(tables, table)
	}
	return tables
}
