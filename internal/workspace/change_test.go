package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/workspace"
)

const (
	parent = hot + "resources:\n  child: {type: child.yaml, properties: {size: 1}}\n"
	child  = hot + "parameters:\n  size: {type: number}\n"
)

func TestAChildsChangeReachesItsCaller(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": child, "apart.yaml": hot})
	before := p.load()
	p.expect(p.check(before))

	limited := strings.Replace(child, "number", "number, constraints: [range: {min: 2}]", 1)
	edited := p.SetBuffer(p.path("child.yaml"), limited)
	p.expect(edited.Affected(before), "child.yaml", "main.yaml")
	p.expect(p.check(edited), "main.yaml:3: <1> error")
	p.expect(p.check(before))
	p.expect(p.check(p.CloseBuffer(p.path("child.yaml"))))

	p.write("child.yaml", limited)
	p.expect(p.check(p.FilesChanged(p.path("child.yaml"))), "main.yaml:3: <1> error")
}

func TestWithTextLeavesTheSnapshotAlone(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": child})
	s := p.load()
	p.expect(p.check(s.WithText(p.path("child.yaml"), hot)), "<size> error")
	p.expect(p.check(s))
}

func TestRecheckFindsChangesThatNobodyReported(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": child})
	p.expect(p.check(p.load()))
	if _, changed := p.Recheck(); changed {
		t.Error("Recheck saw a change where there is none")
	}
	p.must(os.Remove(p.path("child.yaml")))
	p.write("new/deep/bad.yaml", "heat_template_version: never\n")
	s, _ := p.Recheck()
	p.expect(p.check(s), `"child.yaml" does not exist`, "new/deep/bad.yaml:1: <never> error")
}

func TestBeforeLoadingADefaultIsNoError(t *testing.T) {
	p := newProject(t, nil)
	path := p.path("key.yaml")
	s := p.SetBuffer(path, hot+"parameters:\n  size: {type: number, default: 0}\nresources:\n  key: {type: OS::Heat::RandomString, properties: {length: {get_param: size}}}\n")
	p.expect(p.check(s), "<0> warning")
	p.expect(p.check(p.load()), "<0> error")
}

func TestACommentCostsNoEvaluation(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": child})
	s := p.load()
	p.check(s)
	before := s.Stats().Evaluations
	s = p.SetBuffer(p.path("child.yaml"), "# a comment\n"+child)
	p.check(s)
	if after := s.Stats().Evaluations; before == 0 || after != before {
		t.Errorf("evaluations went from %d to %d", before, after)
	}
}

func TestABranchSwitchCostsOneAnalysis(t *testing.T) {
	const count = 200
	p := newProject(t, nil)
	var paths []string
	main := hot + "resources:\n"
	for i := range count {
		name := fmt.Sprintf("child%d.yaml", i)
		main, paths = main+fmt.Sprintf("  r%d: {type: %s}\n", i, name), append(paths, p.path(name))
		p.write(name, hot)
	}
	p.write("main.yaml", main)
	p.check(p.load())
	before := p.Snapshot().Stats().Strict
	for i, path := range paths {
		p.write(fmt.Sprintf("child%d.yaml", i), hot+"outputs: {o: {value: 1}}\n")
		p.FilesChanged(path)
	}
	p.expect(p.check(p.Snapshot()))
	if passes := p.Snapshot().Stats().Strict - before; passes != count+1 {
		t.Errorf("%d strict passes, want %d", passes, count+1)
	}
}

func TestForeignFilesDelayNoAnswer(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": hot})
	// Links are much cheaper to make than files.
	for folder := range 100 {
		first := fmt.Sprintf("foreign/%d/0.yaml", folder)
		p.write(first, "kind: ConfigMap\n")
		for i := 1; i < 1000; i++ {
			p.must(os.Link(p.path(first), p.path(fmt.Sprintf("foreign/%d/%d%s", folder, i, []string{".yaml", ".py", ".json", ".go"}[i%4]))))
		}
	}

	var early []string
	s, err := p.Load(t.Context(), func(float64) {
		if early == nil { // the load waits for this answer
			early = p.check(p.SetBuffer(p.path("main.yaml"), parent))
		}
	})
	p.must(err)
	p.expect(early, "<size> error")
	p.expect(p.check(s), "<size> error")
	if want := []string{p.path("child.yaml"), p.path("main.yaml")}; !slices.Equal(s.Affected(nil), want) {
		t.Errorf("%d files are kept, want %d", len(s.Affected(nil)), len(want))
	}
}

func TestCancelledWorkEndsAndSpoilsNothing(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": parent, "child.yaml": hot})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Load(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Load: %v", err)
	}
	s := p.load()
	if _, err := s.Findings(ctx, p.path("main.yaml")); !errors.Is(err, context.Canceled) {
		t.Errorf("Findings: %v", err)
	}
	p.expect(p.check(s), "<size> error")
}

func TestAChangeOfTheSchemaIsFollowed(t *testing.T) {
	const schema = `{"heat_ls_schema": 1, "release": "zed", "types": {"Acme::Disk": {"properties": {"%s": {"type": "integer"}}, "attributes": {}}}}`
	p := newProject(t, map[string]string{
		".heat-ls.yaml": "schema: cloud.json\n",
		"cloud.json":    fmt.Sprintf(schema, "size"),
		"main.yaml":     hot + "resources:\n  disk: {type: Acme::Disk, properties: {size: 1}}\n",
	})
	p.expect(p.check(p.load()))
	p.write("cloud.json", fmt.Sprintf(schema, "gigabytes"))
	s := p.FilesChanged(p.path("cloud.json"))
	p.expect(p.check(s), `no property "size"; expected gigabytes`)
	p.expect([]string{s.Catalog(p.path("main.yaml")).Release()}, "zed")
	s = p.SetOptions(workspace.Options{Release: "2024.1"})
	p.expect([]string{s.Catalog(p.path("main.yaml")).Release()}, "2024.1")
}
