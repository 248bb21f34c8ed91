package report_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/report"
)

func ExampleNew() {
	audit, err := gates.Run(context.Background(), gates.Options{Store: []string{"../fixtures/mem0-store"}})
	if err != nil {
		log.Fatal(err)
	}
	r := report.New(audit)
	fmt.Println(r.Verdict)
	fmt.Println("fix first:", r.RemediationPlan[0].Check)
	// Output:
	// GATE RED
	// fix first: physical-text-residue
}

// A report that was stored as JSON can be compared with a later one.
func ExampleCompare() {
	audit, err := gates.Run(context.Background(), gates.Options{Export: []string{"../fixtures/conforming/memories.jsonl"}})
	if err != nil {
		log.Fatal(err)
	}
	var stored bytes.Buffer
	if err := report.WriteJSON(&stored, report.New(audit)); err != nil {
		log.Fatal(err)
	}
	earlier, err := report.Parse(stored.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("regression:", report.Compare(earlier, report.New(audit)).Regression)
	// Output: regression: false
}
