package gates

var hygieneGate = Gate{
	Name:  "hygiene",
	Title: "No dead checks, no silent drift",
	start: func(*run) (func() error, error) { return nil, nil },
}
