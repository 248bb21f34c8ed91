package gates

import "github.com/wayaudit/wayaudit/internal/evidence/export"

// prepareReader gives the export reader the config's field mapping.
func (r *run) prepareReader() error {
	r.reader = export.NewReader(r.config.Mapping)
	return nil
}
