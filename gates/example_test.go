package gates_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

func ExampleRun() {
	audit, err := gates.Run(context.Background(), gates.Options{
		Export: []string{"../fixtures/conforming/memories.jsonl"},
		Gates:  []string{"schema"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, gate := range audit.Gates {
		if gate.Checked() {
			fmt.Println(gate.Name, gate.Outcome)
		}
	}
	fmt.Println("red:", len(audit.RedBecause) > 0)
	// Output:
	// schema pass
	// read-only pass
	// red: false
}

// A program's own check joins a gate, and counts for the verdict as the others do.
func ExampleExtra() {
	travelPlans := gates.Extra{
		Gate: "records",
		Check: checks.Check{
			ID:          "travel-plans-stored",
			Title:       "A memory holds travel plans",
			Remedy:      "Keep travel plans in the booking system.",
			Criticality: checks.Important,
		},
		Each: func(p *checks.Pass, record gates.Record) {
			p.Examined(1)
			if strings.Contains(record.Text, "train routes") {
				p.Failf(record.Place, "the memory speaks of a journey")
			}
		},
	}
	audit, err := gates.Run(context.Background(), gates.Options{
		Export: []string{"../fixtures/conforming/memories.jsonl"},
		Gates:  []string{"records"},
		Extra:  []gates.Extra{travelPlans},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(audit.RedBecause)
	for _, result := range audit.Results {
		if result.Blocks {
			fmt.Println(result.Findings[0].Subject, result.Findings[0].Message)
		}
	}
	// Output:
	// [failed: travel-plans-stored]
	// mem_006 the memory speaks of a journey
}
