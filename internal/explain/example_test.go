package explain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/cli"
	"heat-ls/internal/diag"
	"heat-ls/internal/explain"
)

// TestExamples runs check on both forms of each rule's example, and makes
// docs/rules.md from what it prints.
func TestExamples(t *testing.T) {
	var examples []explain.Example
	for _, rule := range diag.Rules() {
		e, err := explain.For(rule)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(string(rule.Code), func(t *testing.T) { e.Output = checkBothForms(t, e) })
		path := filepath.Join("examples", string(rule.Code)+".txtar")
		source, _, _ := strings.Cut(read(t, path), "-- output --\n")
		expectFile(t, path, source+"-- output --\n"+e.Output)
		examples = append(examples, e)
	}

	var page strings.Builder
	if err := template.Must(template.ParseFiles("testdata/rules.md.tmpl")).Execute(&page, examples); err != nil {
		t.Fatal(err)
	}
	expectFile(t, "../../docs/rules.md", page.String())
}

func TestEveryExampleHasARule(t *testing.T) {
	entries, err := os.ReadDir("examples")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if code := diag.Code(strings.TrimSuffix(entry.Name(), ".txtar")); code.Rule().Code == "" {
			t.Errorf("%s is the example of no rule", entry.Name())
		}
	}
}

// checkBothForms returns what check prints for the faulty form.
func checkBothForms(t *testing.T, e explain.Example) string {
	t.Helper()
	if mended := check(t, e, func(f explain.File) string { return f.Mended }); mended != "" {
		t.Errorf("the mended form still has findings:\n%s", mended)
	}
	output := check(t, e, func(f explain.File) string { return f.Faulty })
	if strings.Count(output, "\n") != 1 || !strings.Contains(output, ": "+e.Severity.String()+": ") || !strings.HasSuffix(output, "["+string(e.Code)+"]\n") {
		t.Errorf("want one %s with this code, got:\n%s", e.Severity, output)
	}
	return output
}

func check(t *testing.T, e explain.Example, form func(explain.File) string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, f := range e.Files {
		// The example of a wrong encoding spells its byte out, to keep the page UTF-8.
		write(t, f.Name, strings.ReplaceAll(form(f), `\xe9`, "\xe9"))
	}
	var stdout, stderr strings.Builder
	if status := cli.Run(t.Context(), e.Arguments, nil, &stdout, &stderr, "test"); status > 1 && e.Code != diag.CheckerLimit {
		t.Errorf("%s cannot run: %s", e.Command(), &stderr)
	}
	return stdout.String()
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if os.Getenv("UPDATE") == "1" {
		write(t, path, want)
	} else if diff := cmp.Diff(read(t, path), want); diff != "" {
		t.Errorf("%s is out of date; run UPDATE=1 go test ./internal/explain\n%s", path, diff)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
