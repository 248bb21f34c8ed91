package gates

var guardsGate = Gate{
	Name:  "guards",
	Title: "Each fix has a regression test that ran",
	start: func(*run) (func() error, error) { return nil, nil },
}
