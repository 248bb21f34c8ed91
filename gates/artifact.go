package gates

var artifactGate = Gate{
	Name:  "artifact",
	Title: "The artifact experiment",
	start: func(*run) (func() error, error) { return nil, nil },
}
