package edit

import (
	"os"
	"path/filepath"
	"testing"

	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

func TestResultHasOneTextByEveryLink(t *testing.T) {
	const before, after = "heat_template_version: rocky\n", "heat_template_version: wallaby\n"
	folder := t.TempDir()
	file, open, closed := filepath.Join(folder, "a.yaml"), filepath.Join(folder, "open.yaml"), filepath.Join(folder, "closed.yaml")
	if err := os.WriteFile(file, []byte(before), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, link := range []string{open, closed} {
		if err := os.Symlink(file, link); err != nil {
			t.Skip(err)
		}
	}
	d := NewDraft(workspace.New([]string{folder}, workspace.Options{}).SetBuffer(open, before))
	d.Reword(syntax.Place{File: file}.Key("heat_template_version"), "wallaby")
	result := d.Result()
	for _, path := range []string{file, open, closed} {
		if got := result.File(path).Text; got != after || d.Base.File(path).Text != before {
			t.Errorf("%s has %q, and in the base %q (%v)", filepath.Base(path), got, d.Base.File(path).Text, d.Err)
		}
	}
}
