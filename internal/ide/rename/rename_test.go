package rename_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/rename"
	"heat-ls/internal/markertest"
	"heat-ls/internal/workspace"
)

func TestMarkers(t *testing.T) {
	markertest.Run(t, "../../../testdata/marker/rename", markertest.Markers{
		// rename(cursor, new name, golden)
		"rename": func(m *markertest.Marker) {
			at, s := m.Location(0), m.Test.Snapshot
			if _, span, err := rename.Prepare(m.Test.Context(), s, at.File, at.Span.Start); err == nil && span != at.Span {
				m.Errorf("prepared %s", m.Test.Show(markertest.Location{File: at.File, Span: span}))
			}
			if result, err := rename.Symbol(m.Test.Context(), s, at.File, at.Span.Start, m.Text(1)); err != nil {
				m.Errorf("refused: %v", err)
			} else {
				m.Test.Golden(m.Text(2), changedLines(m.Test, result))
			}
		},
		// refuse(cursor, new name, reason)
		"refuse": func(m *markertest.Marker) {
			at := m.Location(0)
			if result, err := rename.Symbol(m.Test.Context(), m.Test.Snapshot, at.File, at.Span.Start, m.Text(1)); err == nil {
				m.Errorf("not refused:\n%s", changedLines(m.Test, result))
			} else if !m.Matches(2, err.Error()) {
				m.Errorf("refused for another reason: %v", err)
			}
		},
		// move(golden, from, to, from, to...)
		"move": func(m *markertest.Marker) {
			var moves []rename.Move
			for i := 1; i < len(m.Args); i += 2 {
				moves = append(moves, rename.Move{From: m.Test.Path(m.Text(i)), To: m.Test.Path(m.Text(i + 1))})
			}
			m.Test.Golden(m.Text(0), changedLines(m.Test, rename.Files(m.Test.Context(), m.Test.Snapshot, moves)))
		},
		// renameAll() renames every declaration in turn. Some may be refused.
		"renameAll": func(m *markertest.Marker) {
			if made, _ := renameAll(m.Test.T, m.Test.Snapshot, rand.New(rand.NewPCG(1, 2))); made == 0 {
				m.Errorf("every rename was refused")
			}
		},
	})
}

// changedLines shows each line that the edits change as it will be, and then the notes.
func changedLines(t *markertest.Test, result rename.Result) string {
	var out strings.Builder
	for _, path := range result.Edits.Files() {
		old := strings.Split(t.Snapshot.File(path).Text, "\n")
		for i, line := range strings.Split(edited(t.T, t.Snapshot, result.Edits, path), "\n") {
			if i >= len(old) || line != old[i] {
				fmt.Fprintf(&out, "%s:%d: %s\n", t.Relative(path), i+1, strings.TrimSpace(line))
			}
		}
	}
	for _, note := range result.Notes {
		fmt.Fprintln(&out, note)
	}
	return out.String()
}

func edited(t testing.TB, s *workspace.Snapshot, edits edit.Set, path string) string {
	t.Helper()
	text, err := edit.Apply(s.File(path).Text, edits[path])
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// load writes files to a new folder, and reads that as a workspace.
func load(t testing.TB, files map[string]string) *workspace.Snapshot {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s, err := workspace.New([]string{root}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestMoveRewritesAbsolutePaths(t *testing.T) {
	s := load(t, map[string]string{"lib/web.yaml": "heat_template_version: wallaby\n"})
	root := s.Folders[0]
	text := func(name string) string {
		return fmt.Sprintf("heat_template_version: wallaby\nresources:\n  a: {type: 'file://%s/%s'}\n  b: {type: '%[1]s/%[2]s'}\n", filepath.ToSlash(root), name)
	}
	main := filepath.Join(root, "main.yaml")
	s = s.WithText(main, text("lib/web.yaml"))
	result := rename.Files(t.Context(), s, []rename.Move{{From: filepath.Join(root, "lib"), To: filepath.Join(root, "parts", "front")}})
	if got, want := edited(t, s, result.Edits, main), text("parts/front/web.yaml"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDeclarationOutsideTheWorkspaceIsLeftAlone(t *testing.T) {
	outside := load(t, map[string]string{"web.yaml": "heat_template_version: wallaby\nparameters:\n  port: {type: number}\n"}).Discovery().Templates()[0]
	text := fmt.Sprintf("heat_template_version: wallaby\nresources:\n  a: {type: '%s', properties: {port: 1}}\n", outside)
	s := load(t, map[string]string{"main.yaml": text})
	_, err := rename.Symbol(t.Context(), s, s.Discovery().Templates()[0], strings.LastIndex(text, "port"), "listener")
	if err == nil || !strings.Contains(err.Error(), "outside the workspace") {
		t.Errorf("got %v", err)
	}
}

func TestLinkedFileIsEditedOnceWithTheCallersOfBothPaths(t *testing.T) {
	const caller = "heat_template_version: wallaby\nresources:\n  a: {type: web.yaml, properties: {port: 1}}\n"
	const callee = "heat_template_version: wallaby\nparameters:\n  port: {type: number}\n"
	root := load(t, map[string]string{"a/main.yaml": caller, "b/main.yaml": caller, "a/web.yaml": callee}).Folders[0]
	link := filepath.Join(root, "b", "web.yaml")
	if err := os.Symlink(filepath.Join(root, "a", "web.yaml"), link); err != nil {
		t.Skip(err)
	}
	s, err := workspace.New([]string{root}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := rename.Symbol(t.Context(), s, link, strings.Index(callee, "port"), "listener")
	want := []string{filepath.Join(root, "a", "main.yaml"), filepath.Join(root, "b", "main.yaml"), link}
	if got := result.Edits.Files(); err != nil || !slices.Equal(got, want) {
		t.Errorf("edits %v, %v; want %v", got, err, want)
	}
}

func TestCallerThroughALinkedFolderIsLikeAnyOther(t *testing.T) {
	const caller = "heat_template_version: wallaby\nresources:\n  a: {type: %s, properties: {size: 1}}\n"
	const callee = "heat_template_version: wallaby\nparameters:\n  size: {type: number}\n"
	linked := fmt.Sprintf(caller, "lib/vol.yaml")
	root := load(t, map[string]string{"a/main.yaml": linked, "b/main.yaml": fmt.Sprintf(caller, "../lib/vol.yaml"), "lib/vol.yaml": callee}).Folders[0]
	a, b, vol := filepath.Join(root, "a", "main.yaml"), filepath.Join(root, "b", "main.yaml"), filepath.Join(root, "lib", "vol.yaml")
	if err := os.Symlink(filepath.Join("..", "lib"), filepath.Join(root, "a", "lib")); err != nil {
		t.Skip(err)
	}
	s, err := workspace.New([]string{root}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{a, b, vol}
	for _, cursor := range want {
		offset := strings.Index(s.File(cursor).Text, "size")
		if result, err := rename.Symbol(t.Context(), s, cursor, offset, "gigabytes"); err != nil || !slices.Equal(result.Edits.Files(), want) {
			t.Errorf("from %s: edits %v, %v", cursor, result.Edits.Files(), err)
		}
		if found := navigate.NewIndex(t.Context(), s).References(cursor, offset, false); len(found) != 2 {
			t.Errorf("from %s: references %v", cursor, found)
		}
	}
	moved := rename.Files(t.Context(), s, []rename.Move{{From: vol, To: filepath.Join(root, "lib", "disk.yaml")}})
	if got := edited(t, s, moved.Edits, a); got != fmt.Sprintf(caller, "lib/disk.yaml") {
		t.Errorf("after a move:\n%s", got)
	}
}
