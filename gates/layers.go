package gates

var layersGate = Gate{
	Name:  "layers",
	Title: "Answers are judged by their declared layer",
	start: func(*run) (func() error, error) { return nil, nil },
}
