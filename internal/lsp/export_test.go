package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"heat-ls/internal/analysis"
)

// MaxDiagnostics is the cap on one file's findings.
const MaxDiagnostics = maxDiagnostics

// ParentInterval is how often the server looks for the editor's process.
const ParentInterval = parentInterval

// everyMethodParams are the union of the parameters that any method takes.
type everyMethodParams struct {
	// Except matches the methods to leave out.
	Except string
	Params json.RawMessage
}

// askEveryMethod spares a round trip for each method. A refusal that the user is
// meant to read counts as an answer.
func askEveryMethod(r *request, params *everyMethodParams) (answers map[string]any, err error) {
	answers = map[string]any{}
	except := regexp.MustCompile(params.Except)
	for method, handler := range requestHandlers {
		if strings.HasPrefix(method, "test/") || except.MatchString(method) {
			continue
		}
		result, err := handler(r, &params.Params)
		if errors.As(err, new(*jsonrpc2.Error)) {
			return nil, fmt.Errorf("%s: %w", method, err)
		}
		if answers[method] = result; err != nil {
			answers[method] = err.Error()
		}
	}
	return answers, nil
}

// Requests that let tests see inside the server, and make it misbehave.
func init() {
	handle("test/everyMethod", askEveryMethod)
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
