package gate

import "github.com/wayaudit/wayaudit/checks"

// Describe lists the checks of rules, for a gate's declaration.
func Describe[F any](rules []checks.Rule[F]) []checks.Check {
	described := make([]checks.Check, len(rules))
	for i, rule := range rules {
		described[i] = rule.Check
	}
	return described
}

// DescribeStreams is [Describe] for checks over a stream.
func DescribeStreams[T, F any](streams []checks.Stream[T, F]) []checks.Check {
	described := make([]checks.Check, len(streams))
	for i, s := range streams {
		described[i] = s.Check
	}
	return described
}

// Includes reports whether the audit's edition of the standard has the check.
// [Judge] and [Feed] ask by themselves; a gate asks to spare itself the gathering of facts.
func Includes(a Audit, c checks.Check) bool { return a.Env().Standard.Includes(c.Edition) }

// Judge runs rules over their facts.
func Judge[F any](a Audit, facts F, rules ...checks.Rule[F]) {
	for _, rule := range rules {
		if Includes(a, rule.Check) {
			rule.Run(a.Pass(rule.Check), facts)
		}
	}
}

// Feeder brings a stream to its checks.
type Feeder[T, F any] struct {
	streams []checks.Stream[T, F]
	passes  []*checks.Pass
	// itemised lists the streams that see each item.
	itemised []int
}

// Feed returns the feeder of some checks.
func Feed[T, F any](a Audit, streams ...checks.Stream[T, F]) Feeder[T, F] {
	var f Feeder[T, F]
	for _, s := range streams {
		if !Includes(a, s.Check) {
			continue
		}
		if s.Each != nil {
			f.itemised = append(f.itemised, len(f.streams))
		}
		f.streams, f.passes = append(f.streams, s), append(f.passes, a.Pass(s.Check))
	}
	return f
}

// Batch starts a run of items, on any core. judge shows an item to the checks.
// merge adds what they found to the audit; it is called in input order, so
// that the report is the same on any number of cores.
func (f Feeder[T, F]) Batch() (judge func(T), merge func()) { return f.BatchWith(func() {}) }

// BatchWith is Batch for a gate that gathers facts too: merge also calls mergeFacts.
func (f Feeder[T, F]) BatchWith(mergeFacts func()) (judge func(T), merge func()) {
	type fork struct {
		each func(*checks.Pass, T)
		pass *checks.Pass
	}
	forks := make([]fork, 0, len(f.itemised))
	for _, i := range f.itemised {
		forks = append(forks, fork{f.streams[i].Each, f.passes[i].Fork()})
	}
	judge = func(item T) {
		for _, fork := range forks {
			fork.each(fork.pass, item)
		}
	}
	return judge, func() {
		for n, i := range f.itemised {
			f.passes[i].Merge(forks[n].pass)
		}
		mergeFacts()
	}
}

// Finish lets the checks conclude from the facts of the whole stream.
func (f Feeder[T, F]) Finish(facts F) {
	for i, p := range f.passes {
		if finish := f.streams[i].Finish; finish != nil {
			finish(p, facts)
		}
	}
}
