package gates

import "github.com/wayaudit/wayaudit/checks"

var baselineChecks []checks.Check

func startBaseline(*run) (func() error, error) { return nil, nil }
