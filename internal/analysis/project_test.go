package analysis_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/report"
)

const header = "heat_template_version: wallaby\n"

// deferredList names a file that stands for the settings: its words are the deferred parameters.
const deferredList = "deferred"

type memoryFiles map[string]*files.File

func (all memoryFiles) File(path string) *files.File {
	if file := all[path]; file != nil {
		return file
	}
	return &files.File{Path: path, Unreadable: "does not exist"}
}

func (memoryFiles) Locate(from, _, reference string) (string, bool) {
	return path.Join(path.Dir(from), reference), !strings.Contains(reference, "://")
}

func (memoryFiles) RealPath(path string) string { return path }

// project is a stack in memory, rooted at main.yaml, that is edited and checked again.
type project struct {
	tb     testing.TB
	files  memoryFiles
	cache  *analysis.Cache
	result *analysis.Result
	// work is what the last check cost.
	work analysis.Stats
}

func newProject(tb testing.TB, texts map[string]string) *project {
	p := &project{tb: tb, files: memoryFiles{}, cache: analysis.NewCache()}
	for name, text := range texts {
		p.write(name, text)
	}
	return p
}

func (p *project) write(name, text string) { p.files[name] = &files.File{Path: name, Text: text} }

func (p *project) edit(name, old, replacement string) {
	p.tb.Helper()
	text := p.files[name].Text
	if !strings.Contains(text, old) {
		p.tb.Fatalf("%s does not hold %q", name, old)
	}
	p.write(name, strings.Replace(text, old, replacement, 1))
}

// check returns the errors and warnings as "severity code file path".
func (p *project) check() []string {
	p.tb.Helper()
	stack := analysis.Stack{Root: "main.yaml", Catalog: catalog.Default(), Chosen: true}
	if p.files["env.yaml"] != nil {
		stack.Environments = []string{"env.yaml"}
	}
	stack.Deferred = strings.Fields(p.files.File(deferredList).Text)
	before := p.cache.Stats()
	result, err := p.cache.Analyze(p.tb.Context(), p.files, stack)
	if err != nil {
		p.tb.Fatal(err)
	}
	after := p.cache.Stats()
	p.result, p.work = result, analysis.Stats{
		Structural: after.Structural - before.Structural, Strict: after.Strict - before.Strict,
		Previews: after.Previews - before.Previews, Evaluations: after.Evaluations - before.Evaluations,
	}
	var found []string
	for _, d := range p.mistakes() {
		if d.Severity != diag.Hint {
			found = append(found, fmt.Sprint(d.Severity, " ", d.Code, " ", d.Place.File, " ", d.Place.Path))
		}
	}
	slices.Sort(found)
	return found
}

// mistakes gives the last result's findings as the report merges and weighs them.
func (p *project) mistakes() []diag.Diagnostic { return merged(p.files, p.result.Diagnostics) }

func merged(source memoryFiles, all []diag.Diagnostic) []diag.Diagnostic {
	byFile := map[string][]diag.Diagnostic{}
	for _, d := range all {
		byFile[d.Place.File] = append(byFile[d.Place.File], d)
	}
	var found []diag.Diagnostic
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		for _, m := range report.Merge(source.File(path).Doc(), []report.Run{{Diagnostics: byFile[path]}}) {
			m.Severity = report.Severity(m.Diagnostic)
			found = append(found, m.Diagnostic)
		}
	}
	return found
}

func (p *project) want(findings ...string) {
	p.tb.Helper()
	if got := p.check(); !slices.Equal(got, findings) {
		p.tb.Errorf("got the findings %q, want %q", got, findings)
	}
}

func (p *project) wantPasses(structural, strict int) {
	p.tb.Helper()
	if p.work.Structural != structural || p.work.Strict != strict {
		p.tb.Errorf("the check cost %+v, want %d structural and %d strict passes", p.work, structural, strict)
	}
}

func (p *project) wantEvaluations(count int) {
	p.tb.Helper()
	if p.work.Evaluations != count {
		p.tb.Errorf("the check cost %d evaluations, want %d", p.work.Evaluations, count)
	}
}

// lines joins what format gives for 0 to count-1. It can use %[1]d for the number and %[2]d for the next.
func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return text.String()
}
