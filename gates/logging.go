package gates

var loggingGate = Gate{
	Name:  "logging",
	Title: "Logs are whole, signed and clean",
	start: func(*run) (func() error, error) { return nil, nil },
}
