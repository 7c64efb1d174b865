package lsp_test

import (
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"heat-ls/internal/lsp"
	"heat-ls/internal/lsp/lsptest"
)

func TestRequestsOutOfOrder(t *testing.T) {
	e := lsptest.Connect(t, siteStack)
	expectRefusal(t, e.Send("heat-ls/status", nil)(nil), -32002)
	expectRefusal(t, e.Send("shutdown", nil)(nil), -32002)
	e.OpenText("early.yaml", misspeltTemplate)

	e.Initialize()
	expectRefusal(t, e.Send("initialize", lsptest.Object{})(nil), jsonrpc2.CodeInvalidRequest)
	e.Replace("early.yaml", "box", "crate")
	e.Save("main.yaml")
	e.Close("web.yaml")
	e.Expect("early.yaml")

	e.Call("shutdown", nil, nil)
	expectRefusal(t, e.Send("heat-ls/status", nil)(nil), jsonrpc2.CodeInvalidRequest)
	e.Notify("exit", nil)
	if status := e.ExitStatus(); status != 0 {
		t.Errorf("status = %d, want 0", status)
	}
}

func TestClientThatVanishesDuringWork(t *testing.T) {
	e := lsptest.Start(t, siteStack, lsptest.WithCapabilities(`{"window": {"workDoneProgress": true}, "workspace": {"configuration": true}}`))
	e.Open("main.yaml")
	e.Send("test/hang", nil)
	e.Vanish()
	if status := e.ExitStatus(); status != 1 {
		t.Errorf("status = %d, want 1", status)
	}
}

func TestSlowRequestHoldsUpNothingAndCanBeCancelled(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	for _, id := range []jsonrpc2.ID{{Num: 900}, {Str: "slow", IsString: true}} {
		slow := e.Send("test/hang", nil, jsonrpc2.PickID(id))
		e.OpenText("a.yaml", misspeltTemplate)
		e.Expect("a.yaml", "unknown-type: OS::Nova::Servr")
		e.Notify("$/cancelRequest", lsptest.Object{"id": id})
		expectRefusal(t, slow(nil), -32800)
		e.Notify("$/cancelRequest", lsptest.Object{"id": id})
		e.Close("a.yaml")
	}
	e.Expect("a.yaml")
}

func TestPanicCostsOneMessage(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	expectRefusal(t, e.Send("test/panic", nil)(nil), jsonrpc2.CodeInternalError)
	e.Notify("test/panic", nil)
	e.Replace("main.yaml", "64", "640")
	e.Expect("main.yaml", "out-of-range: 640")
	logged := lsptest.Received[struct{ Message string }](e, "window/logMessage")
	if len(logged) != 2 || !strings.Contains(logged[0].Message, "export_test.go") {
		t.Errorf("logged %q, want both panics with their stacks", logged)
	}
}

func TestAnswersWhileTheWorkspaceIsRead(t *testing.T) {
	e := lsptest.Connect(t, siteStack)
	e.Call("initialize", lsptest.Object{"rootUri": e.URI(".")}, nil)
	id := jsonrpc2.ID{Num: 900}
	e.Send("test/stallLoad", nil, jsonrpc2.PickID(id))
	e.Await("the reading to begin", func() bool { return len(lsptest.Received[any](e, "test/stalled")) > 0 })

	e.Replace("main.yaml", "64", "640")
	e.Expect("main.yaml", "out-of-range: 640")
	if text := resolvedTextOf(e, "main.yaml"); !strings.Contains(text, "backlog: 640") {
		t.Errorf("the resolved template lacks the edit:\n%s", text)
	}
	e.Notify("$/cancelRequest", lsptest.Object{"id": id})
}

func TestReadingTheWorkspaceShowsProgress(t *testing.T) {
	archive := numbered(40, "-- t%d.yaml --\nheat_template_version: wallaby\n")
	e := lsptest.Start(t, archive, lsptest.WithCapabilities(`{"window": {"workDoneProgress": true}}`))
	e.Settle()
	type progress struct {
		Token string
		Value struct {
			Kind       string
			Percentage int
		}
	}
	created := lsptest.Received[progress](e, "window/workDoneProgress/create")
	var kinds string
	var percentages []int
	for _, p := range lsptest.Received[progress](e, "$/progress") {
		if len(created) != 1 || p.Token != created[0].Token {
			t.Fatalf("progress for %q, but %v was created", p.Token, created)
		}
		if kinds += p.Value.Kind + " "; p.Value.Kind == "report" {
			percentages = append(percentages, p.Value.Percentage)
		}
	}
	if !regexp.MustCompile(`^begin (report ){2,}end $`).MatchString(kinds) || !slices.IsSorted(percentages) {
		t.Errorf("got %swith %v", kinds, percentages)
	}

	plain := lsptest.Start(t, archive)
	plain.Settle()
	if got := lsptest.Received[any](plain, "$/progress"); len(got) > 0 {
		t.Errorf("a client without the capability got %v", got)
	}
}

// With no goroutine but the one that waits for input, nothing can poll.
func TestIdleServerOnlyWaitsForInput(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Replace("main.yaml", "64", "65")
	e.Save("main.yaml")
	reportChanges(e, "web.yaml")
	e.Settle()
	working := func(stack string) bool {
		return strings.Contains(stack, "heat-ls/internal/") && !strings.Contains(stack, "testing.tRunner") &&
			!strings.Contains(stack, "lsp.Serve(") && !strings.Contains(stack, "(*stream).ReadObject")
	}
	// The goroutine that answered last may not have returned yet.
	keepTrying(t, "all work to end", func() bool {
		dump := make([]byte, 1<<20)
		return !slices.ContainsFunc(strings.Split(string(dump[:runtime.Stack(dump, true)]), "\n\n"), working)
	})
}

func TestRootPathOfAnOldClient(t *testing.T) {
	e := lsptest.Connect(t, "-- a.yaml --\n"+misspeltTemplate)
	e.Initialize(lsptest.WithParam("workspaceFolders", nil), lsptest.WithParam("rootUri", nil), lsptest.WithParam("rootPath", e.Root))
	e.Expect("a.yaml", "unknown-type: OS::Nova::Servr")
}

func TestServerEndsWithTheEditorsProcess(t *testing.T) {
	editor := exec.CommandContext(t.Context(), "sleep", "600")
	if err := editor.Start(); err != nil {
		t.Skip(err)
	}
	e := lsptest.Start(t, "", lsptest.WithParam("processId", editor.Process.Pid))
	e.Settle()
	_, _ = editor.Process.Kill(), editor.Wait()
	// To this server the id names nothing, as one from another container does.
	elsewhere := lsptest.Start(t, "", lsptest.WithParam("processId", editor.Process.Pid))
	if status := e.ExitStatus(); status != 1 {
		t.Errorf("status = %d, want 1", status)
	}
	time.Sleep(lsp.ParentInterval * 3 / 2)
	elsewhere.Settle()
}
