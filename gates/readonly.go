package gates

var readOnlyGate = Gate{
	Name:  "read-only",
	Title: "The audit changed nothing",
	start: func(*run) (func() error, error) { return nil, nil },
}
