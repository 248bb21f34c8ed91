package gates

var erasureGate = Gate{
	Name:  "erasure",
	Title: "Deleted memories are gone",
	start: func(*run) (func() error, error) { return nil, nil },
}
