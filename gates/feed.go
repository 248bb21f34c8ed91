package gates

import "github.com/wayaudit/wayaudit/checks"

// feeder joins streaming checks to their passes.
type feeder[T, F any] struct {
	streams []checks.Stream[T, F]
	passes  []*checks.Pass
}

func feed[T, F any](r *run, streams []checks.Stream[T, F]) feeder[T, F] {
	f := feeder[T, F]{streams: streams}
	for _, s := range streams {
		f.passes = append(f.passes, r.pass(s.Check))
	}
	return f
}

// fork returns a feeder for one batch. It is safe to call from any goroutine.
func (f feeder[T, F]) fork() feeder[T, F] {
	passes := make([]*checks.Pass, len(f.passes))
	for i, p := range f.passes {
		passes[i] = p.Fork()
	}
	return feeder[T, F]{f.streams, passes}
}

func (f feeder[T, F]) each(item T) {
	for i, p := range f.passes {
		if each := f.streams[i].Each; each != nil {
			each(p, item)
		}
	}
}

func (f feeder[T, F]) merge(fork feeder[T, F]) {
	for i, p := range f.passes {
		p.Merge(fork.passes[i])
	}
}

func (f feeder[T, F]) finish(facts F) {
	for i, p := range f.passes {
		if finish := f.streams[i].Finish; finish != nil {
			finish(p, facts)
		}
	}
}

// describeStreams lists the checks of streams, for a gate's declaration.
func describeStreams[T, F any](streams []checks.Stream[T, F]) []checks.Check {
	described := make([]checks.Check, len(streams))
	for i, s := range streams {
		described[i] = s.Check
	}
	return described
}
