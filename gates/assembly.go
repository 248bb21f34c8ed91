package gates

var assemblyGate = Gate{
	Name:  "assembly",
	Title: "Contexts are fenced and ordered",
	start: func(*run) (func() error, error) { return nil, nil },
}
