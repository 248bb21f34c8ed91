package gates

var recoveryGate = Gate{
	Name:  "recovery",
	Title: "A backup restores whole",
	start: func(*run) (func() error, error) { return nil, nil },
}
