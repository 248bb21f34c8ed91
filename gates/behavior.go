package gates

var behaviorGate = Gate{
	Name:  "behavior",
	Title: "Boundaries hold when tried",
	start: func(*run) (func() error, error) { return nil, nil },
}
