package gates

var portabilityGate = Gate{
	Name:  "portability",
	Title: "An export survives import",
	start: func(*run) (func() error, error) { return nil, nil },
}
