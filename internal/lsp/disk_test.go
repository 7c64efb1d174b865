package lsp_test

import (
	"fmt"
	"slices"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func TestChangesOnDiskUpdateCallers(t *testing.T) {
	for name, client := range map[string]struct {
		capabilities string
		tell         func(e *lsptest.Editor, name string)
	}{
		"with file watching":        {watchingClient, func(e *lsptest.Editor, name string) { reportChanges(e, name) }},
		"at the next save":          {`{}`, func(e *lsptest.Editor, _ string) { e.Save("main.yaml") }},
		"when the focus comes back": {`{}`, func(e *lsptest.Editor, _ string) { reportChanges(e) }},
	} {
		t.Run(name, func(t *testing.T) {
			e := lsptest.Start(t, siteStack, lsptest.WithCapabilities(client.capabilities))
			e.Open("main.yaml")
			e.Expect("main.yaml")
			child := e.Text("web.yaml")

			rewriteOnDisk(e, "web.yaml", "max: 128", "max: 32")
			client.tell(e, "web.yaml")
			e.Expect("main.yaml", "out-of-range: 64")

			e.RemoveFile("web.yaml")
			client.tell(e, "web.yaml")
			e.Expect("main.yaml", "missing-file: web.yaml")

			e.WriteFile("web.yaml", child)
			client.tell(e, "web.yaml")
			e.Expect("main.yaml")

			rewriteOnDisk(e, "main.env", "443", "70000")
			client.tell(e, "main.env")
			e.Expect("main.env", "out-of-range: 70000")

			e.WriteFile("new/a.yaml", misspeltTemplate)
			client.tell(e, "new")
			e.Expect("new/a.yaml", "unknown-type: OS::Nova::Servr")

			e.RemoveFile("new")
			client.tell(e, "new")
			e.Expect("new/a.yaml")
		})
	}
}

func TestTypingNoticesChangesThatNobodyReports(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Open("main.yaml")
	e.Expect("main.yaml")
	rewriteOnDisk(e, "web.yaml", "max: 128", "max: 32")
	keepTrying(t, "the change to be noticed", func() bool {
		e.Replace("main.yaml", "wallaby", "wallaby")
		return len(e.Diagnostics("main.yaml")) > 0
	})
	e.Expect("main.yaml", "out-of-range: 64")
}

func TestBufferHidesTheDisk(t *testing.T) {
	e := lsptest.Start(t, siteStack, lsptest.WithCapabilities(watchingClient))
	e.Open("web.yaml")
	rewriteOnDisk(e, "web.yaml", "max: 128", "max: 32")
	reportChanges(e, "web.yaml")
	e.Expect("main.yaml")
	e.Close("web.yaml")
	e.Expect("main.yaml", "out-of-range: 64")
}

func TestBranchSwitchCostsOneAnalysis(t *testing.T) {
	const children = 200
	e := lsptest.Start(t,
		"-- main.yaml --\nheat_template_version: wallaby\nresources:\n"+numbered(children, "  r%[1]d: {type: c%[1]d.yaml}\n")+
			numbered(children, "-- c%d.yaml --\nheat_template_version: wallaby\n"),
		lsptest.WithCapabilities(watchingClient), lsptest.WithParam("initializationOptions", lsptest.Object{"notifyAnalyzed": true}))
	rounds := func() int { return len(lsptest.Received[any](e, "heat-ls/analyzed")) }

	// A busy machine may pause inside a burst, which then rightly counts as two.
	for branch := range 5 {
		before, roundsBefore := settledStats(e), rounds()
		names := make([]string, children)
		for i := range names {
			names[i] = fmt.Sprintf("c%d.yaml", i)
			e.WriteFile(names[i], fmt.Sprintf("heat_template_version: wallaby\noutputs: {o%d: {value: %d}}\n", branch, i))
		}
		for _, name := range names {
			reportChanges(e, name)
		}
		after := settledStats(e)
		if after.Structural-before.Structural == children && after.Strict-before.Strict == children+1 && rounds() == roundsBefore+1 {
			return
		}
		t.Logf("%d rounds took the counts from %+v to %+v", rounds()-roundsBefore, before, after)
	}
	t.Errorf("want one round, with one pass of each kind for each of %d children and a strict one for the root", children)
}

func TestWorkspaceFoldersComeAndGo(t *testing.T) {
	e := lsptest.Connect(t, "-- one/a.yaml --\n"+misspeltTemplate+"-- two/b.yaml --\n"+misspeltTemplate)
	folder := func(name string) []lsptest.Object { return []lsptest.Object{{"uri": e.URI(name), "name": name}} }
	e.Initialize(lsptest.WithParam("workspaceFolders", folder("one")))
	e.Expect("one/a.yaml", "unknown-type: OS::Nova::Servr")
	e.Expect("two/b.yaml")
	e.Notify("workspace/didChangeWorkspaceFolders", lsptest.Object{"event": lsptest.Object{"added": folder("two"), "removed": folder("one")}})
	e.Expect("one/a.yaml")
	e.Expect("two/b.yaml", "unknown-type: OS::Nova::Servr")
}

func TestFileOpenedWithoutAFolderFindsItsCaller(t *testing.T) {
	e := lsptest.Start(t, siteStack, lsptest.WithParam("workspaceFolders", nil))
	e.Replace("web.yaml", "max: 128", "max: 32")
	e.Expect("main.yaml", "out-of-range: 64")
}

func TestFileThatWasEmptyIsNoticed(t *testing.T) {
	e := lsptest.Start(t, siteStack+"-- empty.yaml --\n-- notes.yaml --\ntodo: write it\n")
	e.Open("main.yaml")
	e.Settle()
	for _, name := range []string{"empty.yaml", "notes.yaml"} {
		e.WriteFile(name, misspeltTemplate)
		reportChanges(e)
		e.Expect(name, "unknown-type: OS::Nova::Servr")
	}
}

const mappedStack = `
-- project/.heat-ls.yaml --
mappings: {"https://example.org/": ../library}
-- project/main.yaml --
heat_template_version: wallaby
resources:
  a: {type: "https://example.org/child.yaml", properties: {size: 5}}
-- library/child.yaml --
heat_template_version: wallaby
parameters:
  size: {type: number, constraints: [range: {max: 8}]}
`

func TestFoldersOutsideTheEditorsAreWatchedAndPolled(t *testing.T) {
	const client = `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}}}`
	for name, c := range map[string]struct {
		folder  string
		watched []string
	}{
		"a mapping":   {"project", []string{"library"}},
		"a lone file": {"", []string{"project", "library"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := lsptest.Connect(t, mappedStack)
			var folders []lsptest.Object
			if c.folder != "" {
				folders = append(folders, lsptest.Object{"uri": e.URI(c.folder)})
			}
			e.Initialize(lsptest.WithCapabilities(client), lsptest.WithParam("workspaceFolders", folders))
			e.Open("project/main.yaml")
			e.Expect("project/main.yaml")

			type registration struct {
				ID              string
				RegisterOptions struct{ Watchers []struct{ GlobPattern any } }
			}
			var watched []string
			for _, params := range lsptest.Received[struct{ Registrations []registration }](e, "client/registerCapability") {
				if r := params.Registrations[0]; r.ID == "outside" {
					watched = nil
					for _, watcher := range r.RegisterOptions.Watchers {
						watched = append(watched, e.Name(watcher.GlobPattern.(lsptest.Object)["baseUri"].(string)))
					}
				}
			}
			if !slices.Equal(watched, c.watched) {
				t.Errorf("watching %q, want %q", watched, c.watched)
			}

			rewriteOnDisk(e, "library/child.yaml", "max: 8", "max: 4.5")
			keepTrying(t, "the change to be noticed", func() bool {
				e.Replace("project/main.yaml", "wallaby", "wallaby")
				return len(e.Diagnostics("project/main.yaml")) > 0
			})
			e.Expect("project/main.yaml", "out-of-range: 5")
		})
	}
}
