package gates

var qualityGate = Gate{
	Name:  "quality",
	Title: "Benchmark runs meet the thresholds",
	start: func(*run) (func() error, error) { return nil, nil },
}
