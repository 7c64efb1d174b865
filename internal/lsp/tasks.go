package lsp

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// tasks is a wait group that may grow while it is waited for, and whose wait can be given up.
type tasks struct {
	mu      sync.Mutex
	running int
	idle    chan struct{} // closed when running falls to 0
}

func (t *tasks) start(task func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running++; t.running == 1 {
		t.idle = make(chan struct{})
	}
	go func() {
		defer t.done()
		task()
	}()
}

func (t *tasks) done() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running--; t.running == 0 {
		close(t.idle)
	}
}

func (t *tasks) wait(ctx context.Context) error {
	t.mu.Lock()
	running, idle := t.running, t.idle
	t.mu.Unlock()
	if running > 0 {
		select {
		case <-idle:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// finish waits for tasks, but not for one that is stuck.
func finish(groups ...*tasks) {
	ctx, cancel := context.WithTimeout(context.Background(), endTimeout)
	defer cancel()
	for _, group := range groups {
		_ = group.wait(ctx)
	}
}

// inTurn runs work alone, unless ctx ends first.
func inTurn(ctx context.Context, turn *semaphore.Weighted, work func()) {
	if turn.Acquire(ctx, 1) == nil {
		defer turn.Release(1)
		work()
	}
}
