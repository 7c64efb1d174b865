package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/lsp/lsptest"
)

const serverStack = `
-- main.yaml --
heat_template_version: wallaby
parameters:
  key: {type: string, default: first}
resources:
  web:
    type: OS::Heat::ResourceGroup
    properties:
      count: 3
      resource_def: {type: node.yaml, properties: {key: {get_param: key}}}
  data: {type: OS::Cinder::Volume, properties: {size: 10}}
-- node.yaml --
heat_template_version: wallaby
parameters:
  key: {type: string}
resources:
  server:
    type: OS::Nova::Server
    properties: {flavor: small, image: debian, networks: [{network: lan}], key_name: {get_param: key}}
`

func git(t *testing.T, e *lsptest.Editor, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...)
	cmd.Dir, cmd.Env = e.Root, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func startCommitted(t *testing.T, archive string, options ...lsptest.Option) *lsptest.Editor {
	t.Helper()
	e := lsptest.Start(t, archive, options...)
	git(t, e, "init")
	git(t, e, "add", ".")
	git(t, e, "commit", "-m", "first")
	e.Open("main.yaml")
	return e
}

// expectLenses takes each as "name: title".
func expectLenses(t *testing.T, e *lsptest.Editor, name string, want ...string) {
	t.Helper()
	var lenses []struct {
		Range   lsptest.Range
		Command struct{ Title string }
	}
	e.Call("textDocument/codeLens", e.Document(name), &lenses)
	var got []string
	for _, lens := range lenses {
		got = append(got, e.TextIn(name, lens.Range)+": "+lens.Command.Title)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the lenses of %s (-want +got):\n%s", name, diff)
	}
}

const serversGo = "replaces 3 servers; their disks are lost"

func TestALensFollowsEditsCommitsAndTheChosenRevision(t *testing.T) {
	e := startCommitted(t, serverStack, lsptest.WithCapabilities(`{"workspace": {"codeLens": {"refreshSupport": true}}}`))
	expectLenses(t, e, "main.yaml")
	e.Replace("main.yaml", "first", "second")
	expectLenses(t, e, "main.yaml", "web: "+serversGo)
	expectLenses(t, e, "node.yaml", "server: "+serversGo)
	if len(lsptest.Received[any](e, "workspace/codeLens/refresh")) == 0 {
		t.Error("the editor is not told to ask again for the other file")
	}
	e.Replace("main.yaml", "size: 10", "size: [10")
	expectLenses(t, e, "node.yaml", "server: "+serversGo+" (before the error)")
	e.Replace("main.yaml", "  data: {type: OS::Cinder::Volume, properties: {size: [10}}\n", "")
	expectLenses(t, e, "main.yaml", "resources: deletes 1 volume; its data is lost", "web: "+serversGo)

	e.Save("main.yaml")
	git(t, e, "commit", "-am", "second")
	expectLenses(t, e, "node.yaml")
	pushSettings(e, lsptest.Object{"planFrom": "HEAD~1"})
	expectLenses(t, e, "node.yaml", "server: "+serversGo)
}

func TestLensesTellVariantsApart(t *testing.T) {
	e := startCommitted(t, serverStack+`-- .heat-ls.yaml --
stacks:
  shop:
    template: main.yaml
    variants:
      prod: {parameters: {key: p}}
      test: {parameters: {key: t}}
`)
	e.Replace(".heat-ls.yaml", "key: p", "key: q")
	expectLenses(t, e, "node.yaml", "server: "+serversGo)
	e.Replace("node.yaml", "small", "large")
	expectLenses(t, e, "node.yaml", "server: shop/prod: "+serversGo, "server: shop/test: updates 3 servers; they are resized, with a restart")
}

func TestCausesAreOnHoverInThePlanAndInTheGraph(t *testing.T) {
	e := startCommitted(t, serverStack)
	e.Replace("main.yaml", "first", "second")
	e.Settle()
	const cause = `main.yaml:3: "key_name" of "web/0/server" changes from "first" to "second"`
	var hover struct{ Contents struct{ Value string } }
	if e.Call("textDocument/hover", e.At("node.yaml", "ser|ver:"), &hover); !strings.Contains(hover.Contents.Value, strings.ReplaceAll(cause, `"`, "")) {
		t.Errorf("the hover lacks the cause:\n%s", hover.Contents.Value)
	}

	var plan struct {
		Text  string
		Links []struct {
			Line     int
			Location lsptest.Location
		}
	}
	if e.Call("heat-ls/plan", e.Document("node.yaml"), &plan); len(plan.Links) != 1 {
		t.Fatalf("the plan has %d links:\n%s", len(plan.Links), plan.Text)
	}
	if link := plan.Links[0]; strings.TrimSpace(strings.Split(plan.Text, "\n")[link.Line]) != cause || e.Name(link.Location.URI) != "main.yaml" || link.Location.Range.Start.Line != 2 {
		t.Errorf("the link %v does not lead from the cause to the edit:\n%s", link, plan.Text)
	}

	var graph struct {
		Nodes []struct{ Label, Action string }
	}
	if e.Call("heat-ls/graph", e.Document("main.yaml"), &graph); fmt.Sprint(graph.Nodes) != "[{web replace} {data } {server replace}]" {
		t.Errorf("the graph has %v", graph.Nodes)
	}
}

func TestOutsideGitThereIsNoLensAndThePlanSaysWhy(t *testing.T) {
	e := lsptest.Start(t, serverStack)
	e.Replace("main.yaml", "first", "second")
	expectLenses(t, e, "main.yaml")
	if refusal := e.Send("heat-ls/plan", e.Document("main.yaml"))(nil); refusal == nil || !strings.Contains(refusal.Message, "not in a Git repository") {
		t.Errorf("got %v", refusal)
	}
}

func TestARenameSaysWhatItCosts(t *testing.T) {
	e := lsptest.Start(t, serverStack)
	params := e.At("node.yaml", "ser|ver:")
	params["newName"] = "machine"
	e.Call("textDocument/rename", params, nil)
	e.Settle()
	shown := lsptest.Received[struct{ Message string }](e, "window/showMessage")
	if len(shown) != 1 || !strings.HasSuffix(shown[0].Message, "That update deletes 3 servers; their disks are lost.") {
		t.Errorf("got %v", shown)
	}
}
