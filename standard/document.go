package standard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// knowledgeUpdateTarget is in the table of §3.2 but not in the JSON before 0.4.
const knowledgeUpdateTarget = 0.7

// document is the part of maqs-way-standard.json that has a meaning for a program.
type document struct {
	Version    string `json:"version"`
	Principles []struct {
		Principle
		Verification struct {
			Threshold json.RawMessage `json:"threshold"`
			Frequency string          `json:"frequency"`
		} `json:"verification"`
	} `json:"principles"`
	DataModel struct {
		Scopes        []string `json:"scope_enum"`
		Sensitivities []string `json:"sensitivity_enum"`
	} `json:"data_model"`
	Extensions struct {
		Policy policyDocument `json:"policy"`
	} `json:"extensions"`
	Lifecycle struct {
		States      []string `json:"states"`
		Transitions []struct {
			From    oneOrMany `json:"from"`
			To      string    `json:"to"`
			Trigger string    `json:"trigger"`
			Except  string    `json:"except"`
		} `json:"transitions"`
	} `json:"lifecycle"`
	Conflict struct {
		Broker struct {
			Decision string `json:"decision"`
			Mode     string `json:"mode"`
		} `json:"enterprise_agent"`
	} `json:"conflict_resolution"`
	Operator struct {
		SLA string `json:"sla"`
	} `json:"operator"`
	Suite struct {
		NegativeScenarios []string `json:"negative_scenarios"`
		Metrics           map[string]struct {
			Operator     string   `json:"operator"`
			MinThreshold *float64 `json:"min_threshold"`
			MaxThreshold *float64 `json:"max_threshold"`
			Max          *float64 `json:"max"`
			Target       *float64 `json:"target_threshold"`
		} `json:"metrics"`
		Lattice map[string]string `json:"deletion_lattice"`
	} `json:"verification_suite"`
	Logging  loggingDocument    `json:"logging"`
	Profiles map[string]Profile `json:"profiles"`
}

type policyDocument struct {
	CriticalZone struct {
		Default float64 `json:"default"`
	} `json:"critical_zone_fraction"`
	Counters struct {
		WindowTypes []string        `json:"window_types_enum"`
		I10         counterDocument `json:"I10_noise_budget"`
		I11         counterDocument `json:"I11_recovery_loop"`
		I12         counterDocument `json:"I12_escalation_budget"`
	} `json:"counters"`
	Handlers struct {
		Recipients []string `json:"recipients_enum"`
	} `json:"i14_handler_registry"`
	Layers struct {
		Layers []string `json:"layers_enum"`
	} `json:"i15_layers"`
	Hygiene struct {
		Baselines struct {
			Tolerance float64 `json:"tolerance"`
		} `json:"baselines"`
	} `json:"pipeline_hygiene"`
}

type counterDocument struct {
	Threshold int `json:"threshold"`
	Window    struct {
		Type string `json:"type"`
		Size string `json:"size"`
	} `json:"window"`
	EqualityKey string `json:"equality_key"`
	Action      string `json:"action"`
}

type eventsDocument map[string]struct {
	Fields []string `json:"fields"`
}

type loggingDocument struct {
	RequiredFields []string `json:"required_fields"`
	Attributes     []string `json:"otel_mapping"`
	Retention      struct {
		DefaultMonths  int    `json:"default_months"`
		RegulatedYears int    `json:"regulated_years"`
		Minimum        string `json:"min_by_art12"`
	} `json:"retention"`
	Hardened struct {
		Details struct {
			Allowed   []string `json:"allowed"`
			Forbidden []string `json:"forbidden"`
		} `json:"gen_ai.client.inference.operation.details"`
	} `json:"otel_mapping_hardened"`
	CapEvents     eventsDocument `json:"e10_e11_events"`
	CounterEvents eventsDocument `json:"i10_i11_i12_events"`
}

type oneOrMany []string

func (l *oneOrMany) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*l = make(oneOrMany, 1)
		return json.Unmarshal(data, &(*l)[0])
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// gaps collects the keys that a document lacks. A standard with a hole in it
// is refused, since a missing threshold would let everything pass.
type gaps []string

func (g *gaps) need(present bool, key string) {
	if !present {
		*g = append(*g, key)
	}
}

// number extracts a value that the standard states only inside a sentence.
func (g *gaps) number(sentence, pattern, key string) float64 {
	match := regexp.MustCompile(strings.Replace(pattern, "N", `(\d+(?:\.\d+)?)`, 1)).FindStringSubmatch(sentence)
	if match == nil {
		g.need(false, key)
		return 0
	}
	n, err := strconv.ParseFloat(match[1], 64)
	g.need(err == nil, key)
	return n
}

func (d *document) standard() (*Standard, error) {
	var g gaps
	policy := d.Extensions.Policy
	s := &Standard{
		Version:            d.Version,
		Metrics:            d.metrics(&g),
		Profiles:           d.profiles(&g),
		Scopes:             d.DataModel.Scopes,
		Sensitivities:      d.DataModel.Sensitivities,
		States:             d.Lifecycle.States,
		Layers:             policy.Layers.Layers,
		Recipients:         policy.Handlers.Recipients,
		BrokerDecisions:    strings.Split(d.Conflict.Broker.Decision, "|"),
		BrokerModes:        strings.Split(d.Conflict.Broker.Mode, "|"),
		NegativeScenarios:  d.Suite.NegativeScenarios,
		BaselineTolerance:  policy.Hygiene.Baselines.Tolerance,
		CriticalZone:       policy.CriticalZone.Default,
		SemanticSimilarity: g.number(d.Suite.Lattice["SEMANTIC"], `<\s*N`, "verification_suite.deletion_lattice.SEMANTIC"),
		OperatorSLA:        time.Duration(g.number(d.Operator.SLA, `N\s*h`, "operator.sla") * float64(time.Hour)),
		WindowTypes:        policy.Counters.WindowTypes,
		Counters: map[string]Counter{
			"I10": policy.Counters.I10.counter(&g, "I10_noise_budget"),
			"I11": policy.Counters.I11.counter(&g, "I11_recovery_loop"),
			"I12": policy.Counters.I12.counter(&g, "I12_escalation_budget"),
		},
		Logging: d.Logging.logging(&g),
	}
	for _, p := range d.Principles {
		s.Principles = append(s.Principles, p.Principle)
		switch p.ID {
		case "P1":
			s.PoisonBlockRate = g.number(string(p.Verification.Threshold), `N\s*%`, "the threshold of P1") / 100
		case "P6":
			s.DrillMonths = map[string]int{"monthly": 1, "quarterly": 3, "yearly": 12}[p.Verification.Frequency]
		}
	}
	for _, t := range d.Lifecycle.Transitions {
		for _, from := range t.From {
			s.Transitions = append(s.Transitions, Transition{from, t.To, t.Trigger, t.Except})
		}
	}
	g.need(s.Version != "", "version")
	g.need(s.PoisonBlockRate > 0 && s.DrillMonths > 0, "principles")
	g.need(len(s.Scopes) > 0 && len(s.Sensitivities) > 0, "data_model")
	g.need(len(s.States) > 0 && len(s.Transitions) > 0, "lifecycle")
	g.need(len(s.Layers) > 0 && len(s.Recipients) > 0 && s.CriticalZone > 0, "extensions.policy")
	if len(g) > 0 {
		return nil, fmt.Errorf("not a whole MAQS-Way standard: it lacks %s", strings.Join(g, ", "))
	}
	return s, nil
}

func (d *document) metrics(g *gaps) map[string]Threshold {
	metrics := map[string]Threshold{"knowledge_update": {Operator: ">=", Target: new(knowledgeUpdateTarget)}}
	for name, m := range d.Suite.Metrics {
		t := Threshold{m.Operator, cmp.Or(m.MinThreshold, m.MaxThreshold, m.Max), m.Target}
		if m.Max != nil {
			t.Operator = cmp.Or(t.Operator, "<=")
		}
		metrics[name] = t
	}
	for _, name := range []string{
		"R_at_5", "temporal_accuracy", "abstention_rate", "duplicate_rate", "contamination_rate",
		"deletion_residue", "shared_fact_masking_leak", "portability_roundtrip_loss",
	} {
		g.need(metrics[name].Gate != nil, "verification_suite.metrics."+name)
	}
	return metrics
}

func (d *document) profiles(g *gaps) map[string]Profile {
	profiles := map[string]Profile{}
	for i, name := range []string{"personal_assistant", "enterprise_agent", "ephemeral"} {
		p, ok := d.Profiles[name]
		g.need(ok, "profiles."+name)
		p.Letter, p.Name = "ABC"[i:i+1], name
		profiles[p.Letter] = p
	}
	return profiles
}

func (d counterDocument) counter(g *gaps, key string) Counter {
	size, err := time.ParseDuration(d.Window.Size)
	g.need(err == nil && d.Threshold > 0, "extensions.policy.counters."+key)
	return Counter{d.Threshold, d.Window.Type, size, d.EqualityKey, d.Action}
}

func (d loggingDocument) logging(g *gaps) Logging {
	l := Logging{
		RequiredFields:   d.RequiredFields,
		GenAIAttributes:  d.Attributes,
		AllowedDetails:   d.Hardened.Details.Allowed,
		ForbiddenDetails: d.Hardened.Details.Forbidden,
		EventFields:      map[string][]string{},
		MinimumMonths:    int(g.number(d.Retention.Minimum, `N\s*months`, "logging.retention.min_by_art12")),
		DefaultMonths:    d.Retention.DefaultMonths,
		RegulatedYears:   d.Retention.RegulatedYears,
	}
	for _, events := range []eventsDocument{d.CapEvents, d.CounterEvents} {
		for name, event := range events {
			l.EventFields[name] = event.Fields
		}
	}
	g.need(len(l.RequiredFields) > 0, "logging.required_fields")
	return l
}
