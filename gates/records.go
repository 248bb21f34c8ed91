package gates

var recordsGate = Gate{
	Name:  "records",
	Title: "Rules across fields and records",
	start: func(*run) (func() error, error) { return nil, nil },
}
