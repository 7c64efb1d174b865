package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func resolvedTextOf(e *lsptest.Editor, name string) string {
	var result struct{ Text string }
	e.Settle()
	e.Call("heat-ls/resolved", e.Document(name), &result)
	return result.Text
}

func TestResolvedTemplateFollowsEditsAndTheVariant(t *testing.T) {
	e := lsptest.Start(t, siteStack+siteVariants)
	expect := func(name, part string) {
		t.Helper()
		if text := resolvedTextOf(e, name); !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", name, part, text)
		}
	}
	expect("main.yaml", "listen: 443\n")
	e.Replace("main.env", "443", "8443")
	expect("web.yaml", "- 8443\n")
	expect("web.yaml", "# As nested by main.yaml: web\n# In the variant site/good\n")
	pushSettings(e, lsptest.Object{"variant": "bad"})
	expect("main.yaml", "# In the variant site/bad\n")
	expect("main.yaml", "listen: 70000\n")
	e.Replace("main.yaml", "backlog: 64", "backlog: [64")
	expect("main.yaml", "# The template has mistakes")
	expect("main.yaml", "listen: 70000\n")
	e = lsptest.Start(t, siteStack)
	expect("main.yaml", "# With main.env, which")
}

func TestResolvedTemplateLeadsBackToItsSource(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	for marked, want := range map[string]string{"back|log": "backlog", "listen: 4|43": "{get_param: port}"} {
		e.OpenText("untitled:view", resolvedTextOf(e, "main.yaml"))
		params := e.At("untitled:view", marked)
		e.Close("untitled:view")
		params["textDocument"] = e.Document("main.yaml")["textDocument"]
		var got lsptest.Location
		e.Call("heat-ls/resolvedSource", params, &got)
		if text := e.TextIn(e.Name(got.URI), got.Range); text != want {
			t.Errorf("%s leads to %q, want %q", marked, text, want)
		}
	}
}

func TestViewsRefuseWhatIsNoTemplateOfTheWorkspace(t *testing.T) {
	e := lsptest.Start(t, siteStack+"-- ../outside.yaml --\n"+misspeltTemplate)
	for _, method := range []string{"heat-ls/resolved", "heat-ls/resolvedSource", "heat-ls/graph"} {
		for _, name := range []string{"main.env", "gone.yaml", "../outside.yaml"} {
			expectRefusal(t, e.Send(method, e.Document(name))(nil), -32803)
		}
	}
}

func TestGraphNestsATemplateInEachOfItsCallers(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Replace("main.yaml", "resources:", "resources:\n  spare: {type: web.yaml, condition: false, properties: {listen: 1, backlog: 1}}"+
		"\n  far: {type: OS::Heat::Stack, properties: {template: {get_file: web.yaml}, parameters: {listen: 1, backlog: 1}}}")
	var graph struct {
		Nodes []struct {
			ID, Label, Parent, Template string
			Disabled                    bool
			Location                    lsptest.Location
		}
		Edges []struct{ From, To string }
	}
	e.Call("heat-ls/graph", e.Document("main.yaml"), &graph)
	paths := map[string]string{}
	var got []string
	for _, node := range graph.Nodes {
		paths[node.ID] = paths[node.Parent] + "/" + node.Label
		if node.Template != "" {
			got = append(got, paths[node.ID]+" nests "+e.Name(node.Template))
		}
		file := e.Name(node.Location.URI)
		got = append(got, fmt.Sprint(paths[node.ID], " ", node.Disabled, " ", file, ":", e.TextIn(file, node.Location.Range)))
	}
	for _, edge := range graph.Edges {
		got = append(got, paths[edge.From]+" needs "+paths[edge.To])
	}
	want := []string{
		"/spare true main.yaml:spare", "/net false main.yaml:net", "/web false main.yaml:web",
		"/spare/config false web.yaml:config", "/web/config false web.yaml:config", "/web needs /net",
		"/spare nests web.yaml", "/web nests web.yaml",
		"/far false main.yaml:far", "/far/config false web.yaml:config", "/far nests web.yaml",
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
}
