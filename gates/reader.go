package gates

// prepareReader gives the export reader the config's field mapping.
func (r *run) prepareReader() error { return nil }
