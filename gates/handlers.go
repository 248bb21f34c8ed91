package gates

var handlersGate = Gate{
	Name:  "handlers",
	Title: "Each exception class has a reaction",
	start: func(*run) (func() error, error) { return nil, nil },
}
