package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/workspace"
)

const hot = "heat_template_version: wallaby\n"

// project is a workspace in a temporary folder.
type project struct {
	*workspace.Workspace
	t    *testing.T
	root string
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := &project{t: t, root: filepath.Join(t.TempDir(), "project")}
	p.Workspace = workspace.New([]string{p.root}, workspace.Options{})
	p.must(os.Mkdir(p.root, 0o755))
	for name, text := range files {
		p.write(name, text)
	}
	return p
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

func (p *project) write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *project) load() *workspace.Snapshot {
	p.t.Helper()
	s, err := p.Load(p.t.Context(), nil)
	p.must(err)
	return s
}

// check lists the errors and warnings of the whole project.
func (p *project) check(s *workspace.Snapshot) []string {
	p.t.Helper()
	report, err := s.Check(p.t.Context(), []string{p.root}, nil)
	p.must(err)
	var lines []string
	for _, f := range report.Findings {
		if f.Severity != diag.Hint {
			lines = append(lines, p.show(s, f))
		}
	}
	return lines
}

// show gives a finding with the text that it covers, and its notes.
func (p *project) show(s *workspace.Snapshot, f report.Finding) string {
	name, _ := filepath.Rel(p.root, f.Place.File)
	doc := s.Doc(f.Place.File)
	line, _ := doc.Lines().Position(f.Span.Start)
	text := fmt.Sprintf("%s:%d: <%s> %s: %s [%s]", filepath.ToSlash(name), line+1, doc.Text[f.Span.Start:f.Span.End], f.Severity, f.Message, f.Code)
	for _, note := range f.Notes {
		text += fmt.Sprintf("; %s: %s", filepath.Base(note.File), note.Message)
	}
	return text
}

// expect fails unless there is one line for each wanted text, which holds it.
func (p *project) expect(lines []string, wanted ...string) {
	p.t.Helper()
	ok := len(lines) == len(wanted)
	for i := 0; ok && i < len(lines); i++ {
		ok = strings.Contains(lines[i], wanted[i])
	}
	if !ok {
		p.t.Errorf("got:\n%s\nwant:\n%s", strings.Join(lines, "\n"), strings.Join(wanted, "\n"))
	}
}
