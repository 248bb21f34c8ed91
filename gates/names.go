package gates

// nameFilter returns how ids and paths from the audited system are shown.
func (r *run) nameFilter() func(string) string { return nil }
