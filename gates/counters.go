package gates

var countersGate = Gate{
	Name:  "counters",
	Title: "Repeated faults are counted and acted on",
	start: func(*run) (func() error, error) { return nil, nil },
}
