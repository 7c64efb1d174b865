// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Progress is told, one call at a time, what share of some work is done, from 0
// to 1. It may be nil.
type Progress func(share float64)

// Half returns the progress of the first (0) or second (1) of two equal steps.
func (p Progress) Half(step int) Progress {
	if p == nil {
		return nil
	}
	return func(share float64) { p((float64(step) + share) / 2) }
}

// Each does n jobs on all cores. A panic in a job comes back as an error.
func Each(ctx context.Context, n int, progress Progress, job func(i int) error) error {
	var (
		next    atomic.Int64
		mu      sync.Mutex
		done    int
		workers errgroup.Group
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := job(i); err != nil {
					return err
				}
				runtime.Gosched() // with all cores busy, a request would wait for the end of a time slice
				if progress != nil {
					mu.Lock()
					done++
					progress(float64(done) / float64(n))
					mu.Unlock()
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
