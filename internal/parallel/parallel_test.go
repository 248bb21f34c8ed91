package parallel

import (
	"errors"
	"runtime"
	"testing"
)

func count(n int) func(emit func(int) error) error {
	return func(emit func(int) error) error {
		for i := 0; i != n; i++ {
			if err := emit(i); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestMergesRunInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	next := 0
	err := Ordered(t.Context(), count(2000), func() func(int) func() error {
		return func(i int) func() error {
			for range i % 7 {
				runtime.Gosched()
			}
			return func() error {
				if i != next {
					return errors.New("out of order")
				}
				next++
				return nil
			}
		}
	})
	if err != nil || next != 2000 {
		t.Errorf("merged %d batches, %v; want 2000", next, err)
	}
}

func TestAFailedMergeStopsAnEndlessProducer(t *testing.T) {
	stop := errors.New("stop")
	err := Ordered(t.Context(), count(-1), func() func(int) func() error {
		return func(int) func() error { return func() error { return stop } }
	})
	if !errors.Is(err, stop) {
		t.Errorf("got %v, want the merge's error", err)
	}
}
