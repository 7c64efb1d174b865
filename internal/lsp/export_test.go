package lsp

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/analysis"
)

// MaxDiagnostics is the cap on one file's findings.
const MaxDiagnostics = maxDiagnostics

// Methods lists the requests that the server answers, without those below.
func Methods() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(requestHandlers)), func(method string) bool { return strings.HasPrefix(method, "test/") })
}

// Requests that let tests see inside the server, and make it misbehave.
func init() {
	handle("test/stats", func(r *request, _ *struct{}) (analysis.Stats, error) { return r.snapshot.Stats(), nil })
	handle("test/text", func(r *request, params *documentParams) (string, error) {
		return r.snapshot.File(pathOf(params.TextDocument.URI)).Text, nil
	})
	handle("test/panic", func(*request, *struct{}) (any, error) { panic("on purpose") })
	listen("test/panic", func(*server, *struct{}) { panic("on purpose") })
	// This one takes no notice of being cancelled.
	handle("test/hang", func(r *request, _ *struct{}) (any, error) {
		<-r.server.ctx.Done()
		return nil, nil
	})
	// This one stops in the middle of reading the workspace, until it is cancelled.
	handle("test/stallLoad", func(r *request, _ *struct{}) (any, error) {
		stall := sync.OnceFunc(func() {
			r.server.notify("test/stalled", struct{}{})
			<-r.ctx.Done()
		})
		_, err := r.server.workspace.Load(r.ctx, func(float64) { stall() })
		return nil, err
	})
}
