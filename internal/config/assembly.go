package config

import "errors"

// Assembly names the recorded contexts and declares the settings of E10 and E11.
type Assembly struct {
	// Contexts and Events are files or folders, beside those under --log.
	Contexts List `yaml:"contexts"`
	Events   List `yaml:"events"`

	CriticalZoneFraction *float64 `yaml:"critical_zone_fraction"`
	// Overflow is what a full alive cap does: deny, the default, or evict_oldest.
	Overflow string `yaml:"overflow"`
}

// Evicts reports whether the system opts in to eviction.
func (a *Assembly) Evicts() bool { return a.Overflow == "evict_oldest" }

func (a *Assembly) validate() error {
	const half = 0.5
	switch f := a.CriticalZoneFraction; {
	case f != nil && !(*f > 0 && *f < half):
		return errors.New("critical_zone_fraction must be above 0 and below 0.5, or there is no middle zone")
	case a.Overflow != "" && a.Overflow != "deny" && !a.Evicts():
		return errors.New("overflow must be deny or evict_oldest")
	}
	return nil
}
