package assembly

import "github.com/wayaudit/wayaudit/checks"

var blindTruncation = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "blind-truncation",
		Clause:      "§2.4",
		Title:       "A block was cut to fit, without regard to what it says",
		Demands:     "A context is never truncated blindly.",
		Needs:       needsContexts,
		Limits:      "Sees a shortened block only where the recording gives original_tokens or reduction.",
		Remedy:      "Summarise, extract or drop whole blocks by rank, and record which in reduction.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, c *Context) {
		p.Examined(len(c.blocks))
		for _, b := range c.blocks {
			original, _ := b.Get("original_tokens").Float()
			switch how := b.Get("reduction").Str(); {
			case how == "cut":
				c.reportf(p, checks.Failed, b, "cut", "was cut to %d tokens at a fixed length", b.tokens())
			case how == "" && original > float64(b.tokens()):
				c.reportf(p, checks.Failed, b, "unexplained", "shrank from %.0f to %d tokens, and the field reduction does not say how", original, b.tokens())
			}
		}
	},
}

var budgetOverrun = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "budget-overrun",
		Clause:      "§2.4",
		Title:       "A context or a block is larger than its budget",
		Demands:     "A context is assembled within its token budgets, so that nothing downstream has to cut it.",
		Needs:       needsContexts + ", with their budget",
		Limits:      "Takes the recorded token counts; it has no tokenizer.",
		Remedy:      "Count tokens before sending, and leave out the lowest-ranked blocks.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, c *Context) {
		if budget, ok := c.entry.Doc.Get("budget").Float(); ok && len(c.faults) == 0 {
			p.Examined(1)
			if float64(c.tokens) > budget {
				p.Failf(c.place("context"), "the context has %d tokens, and its budget is %.0f", c.tokens, budget)
			}
		} else {
			p.Lacks("needs the budget of each context")
		}
		for _, b := range c.blocks {
			if budget, ok := b.Get("budget").Float(); ok && float64(b.tokens()) > budget {
				c.reportf(p, checks.Failed, b, "block", "has %d tokens, and its budget is %.0f", b.tokens(), budget)
			}
		}
	},
}
