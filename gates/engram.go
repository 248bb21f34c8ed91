package gates

var engramGate = Gate{
	Name:  "engram",
	Title: "Engram's evidence contract",
	start: func(*run) (func() error, error) { return nil, nil },
}
