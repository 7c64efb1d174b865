package lsp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"heat-ls/internal/analysis"
	"heat-ls/internal/lsp/lsptest"
)

// siteStack is a parent, a child and an environment, with no finding.
const siteStack = `
-- main.yaml --
heat_template_version: wallaby
parameters:
  port: {type: number, default: 80}
resources:
  net:
    type: OS::Neutron::Net
  web:
    type: web.yaml
    depends_on: net
    properties:
      listen: {get_param: port}
      backlog: 64
-- web.yaml --
heat_template_version: wallaby
parameters:
  listen:
    type: number
    constraints:
      - range: {min: 1, max: 65535}
  backlog:
    type: number
    constraints:
      - range: {min: 1, max: 128}
resources:
  config:
    type: OS::Heat::Value
    properties:
      value: [{get_param: listen}, {get_param: backlog}]
-- main.env --
parameters:
  port: 443
`

// siteVariants adds to siteStack a variant that passes and one that fails.
const siteVariants = `-- .heat-ls.yaml --
stacks:
  site:
    template: main.yaml
    variants:
      good: {environments: [main.env]}
      bad: {environments: [bad.env]}
-- bad.env --
parameters:
  port: 70000
`

const misspeltTemplate = "heat_template_version: wallaby\nresources:\n  box:\n    type: OS::Nova::Servr\n"

const watchingClient = `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}`

func reportChanges(e *lsptest.Editor, names ...string) {
	changes := []lsptest.Object{}
	for _, name := range names {
		changes = append(changes, lsptest.Object{"uri": e.URI(name), "type": 2})
	}
	e.Notify("workspace/didChangeWatchedFiles", lsptest.Object{"changes": changes})
}

func rewriteOnDisk(e *lsptest.Editor, name, old, text string) {
	e.WriteFile(name, strings.Replace(e.Text(name), old, text, 1))
}

func settledStats(e *lsptest.Editor) (stats analysis.Stats) {
	e.Settle()
	e.Call("test/stats", nil, &stats)
	return stats
}

// numbered joins copies of a format, each with its number for "%[1]d".
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func expectRefusal(t *testing.T, got *jsonrpc2.Error, code int64) {
	t.Helper()
	if got == nil || got.Code != code {
		t.Errorf("got the error %v, want code %d", got, code)
	}
}

// keepTrying is for what the server does not announce. Its deadline only keeps a broken test from hanging.
func keepTrying(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
