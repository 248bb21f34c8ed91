package wiring

// layers holds the variables or functions of a shell. A subshell puts a layer of its own over those of its parent.
type layers[V any] struct {
	own   map[string]V
	under *layers[V]
}

func (l *layers[V]) get(name string) (value V) {
	for found := false; l != nil && !found; l = l.under {
		value, found = l.own[name]
	}
	return value
}

func (l *layers[V]) set(name string, value V) {
	if l.own == nil {
		l.own = map[string]V{}
	}
	l.own[name] = value
}
