// Package parallel spreads a stream over all cores and keeps its order.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Ordered runs produce, hands each batch that it emits to a worker, and calls
// the functions that the workers return one at a time, in the order of
// emission. newWorker is called once for each core, so a worker can own scratch
// state. Only a few batches are in flight, which bounds memory.
func Ordered[T any](
	ctx context.Context,
	produce func(emit func(T) error) error,
	newWorker func() func(T) (merge func() error),
) error {
	type job struct {
		batch T
		done  chan func() error
	}
	cores := runtime.GOMAXPROCS(0)
	jobs := make(chan job, cores)
	pending := make(chan chan func() error, 2*cores)
	group, ctx := errgroup.WithContext(ctx)

	group.Go(func() error {
		defer close(jobs)
		defer close(pending)
		return produce(func(batch T) error {
			done := make(chan func() error, 1)
			select {
			case pending <- done:
				jobs <- job{batch, done}
				return ctx.Err()
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	for range cores {
		group.Go(func() error {
			work := newWorker()
			for j := range jobs {
				j.done <- work(j.batch)
			}
			return nil
		})
	}
	group.Go(func() error {
		for done := range pending {
			if err := (<-done)(); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}
