package rename_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/analysis"
	"heat-ls/internal/discover"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/rename"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// freshNames occur in no test's stack, and most need quotes somewhere.
var freshNames = []string{"fresh_name", "off", "12345", "a: b", "it's new", `say "x"`, "x, [y]", "größe😀", "#tag", `back\slash`, "- dash", "~"}

func TestRenameKeepsFindingsAndValues(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			s := load(t, randomStack(random))
			if lines := strings.Join(behaviour(t, s, s.Discovery().HeatFiles()), "\n"); strings.Contains(lines, ": error ") {
				t.Fatalf("the stack is not valid:\n%s", lines)
			}
			if made, refusals := renameAll(t, s, random); made == 0 || len(refusals) > 0 {
				t.Errorf("%d renames were made, and these refused:\n%s", made, strings.Join(refusals, "\n"))
			}
		})
	}
}

func TestMoveKeepsFindingsAndValues(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		files := randomStack(random)
		s := load(t, files)
		root := s.Folders[0]
		from := pick(random, "main.yaml", "env.yaml", "tier/mid.yaml", "tier/leaf/a.yaml", "tier/leaf/boot.sh", "tier", "tier/leaf")
		to := pick(random, "moved", "new folder/#1/moved", "up/100%/moved") + filepath.Ext(from)
		result := rename.Files(t.Context(), s, []rename.Move{{From: filepath.Join(root, from), To: filepath.Join(root, to)}})
		moved := map[string]string{}
		for name := range files {
			text := edited(t, s, result.Edits, filepath.Join(root, name))
			if rest, ok := strings.CutPrefix(name, from); ok {
				name = to + rest
			}
			moved[name] = text
		}
		after := load(t, moved)
		if got, want := unnamedBehaviour(t, after), unnamedBehaviour(t, s); len(result.Notes) > 0 || !slices.Equal(got, want) {
			t.Errorf("seed %d, %s to %s: %v%s", seed, from, to, result.Notes, firstDifference(got, want))
		}
	}
}

// renameAll renames each declaration in turn, and checks what every stack then does.
func renameAll(t *testing.T, s *workspace.Snapshot, random *rand.Rand) (made int, refusals []string) {
	for _, match := range navigate.NewIndex(t.Context(), s).Search("") {
		if err := renameOne(t, s, match, pick(random, freshNames...)); err != nil {
			refusals = append(refusals, fmt.Sprintf("%s in %s: %v", match.Name, filepath.Base(match.File), err))
		} else {
			made++
		}
	}
	return made, refusals
}

func renameOne(t *testing.T, s *workspace.Snapshot, match navigate.Match, name string) error {
	if match.Kind == meaning.Type {
		name = "Fresh::Type"
	}
	result, err := rename.Symbol(t.Context(), s, match.File, match.Key.Start, name)
	if err != nil {
		return err
	}
	after, files := s, result.Edits.Files()
	for _, path := range files {
		after = after.WithText(path, edited(t, s, result.Edits, path))
	}
	got, want := behaviour(t, after, files), behaviour(t, s, files)
	if match.Kind == meaning.Type { // its name may travel as a value
		for i := range got {
			got[i] = strings.ReplaceAll(got[i], name, match.Name)
		}
	}
	if !slices.Contains(files, match.File) || !slices.Equal(got, want) {
		t.Errorf("renaming %s in %s to %s: %s", match.Name, match.File, name, firstDifference(got, want))
	}
	return nil
}

// behaviour lists the findings and values of all stacks that have some files, with no
// name that a rename changes. Each line is a file, a tab, and the rest.
func behaviour(t *testing.T, s *workspace.Snapshot, paths []string) []string {
	report, err := s.Check(t.Context(), paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range report.Findings {
		line := s.Doc(f.Place.File).Lines().Number(f.Span.Start)
		lines = append(lines, fmt.Sprintf("%s\tline %d: %v %s", f.Place.File, line+1, f.Severity, f.Code))
	}
	seen := map[*discover.Stack]bool{}
	for _, path := range paths {
		for _, stack := range s.Discovery().Stacks(path) {
			if result, _ := s.Analyze(t.Context(), stack); !seen[stack] && result.Root != nil {
				seen[stack] = true
				lines = append(lines, valuesBelow(s, result.Root)...)
			}
		}
	}
	slices.Sort(lines)
	return lines
}

// unnamedBehaviour is the behaviour of a whole workspace, without the names of its files.
func unnamedBehaviour(t *testing.T, s *workspace.Snapshot) []string {
	lines := behaviour(t, s, s.Discovery().HeatFiles())
	for i := range lines {
		_, lines[i], _ = strings.Cut(lines[i], "\t")
	}
	slices.Sort(lines)
	return lines
}

func valuesBelow(s *workspace.Snapshot, use *analysis.Use) []string {
	var lines []string
	add := func(what string, i int, v value.Value) {
		lines = append(lines, fmt.Sprintf("%s\t%s %d = %s", use.File, what, i, value.Render(v, value.JSON)))
	}
	eval := func(e *functions.Expr) value.Value {
		v, _ := use.Eval(e)
		return v
	}
	t := s.File(use.File).Template()
	for i, name := range t.Parameters.Names {
		add("parameter", i, use.Parameter(name))
	}
	for i, name := range t.Conditions.Names {
		add("condition", i, use.Condition(name))
	}
	for i, output := range t.Outputs.All {
		add(fmt.Sprint("output ", use.Decide(output.Condition)), i, eval(output.Value))
	}
	for i, r := range use.Stack().Nodes() {
		// What a nested template is given shows in its parameters.
		given := value.Value{}
		if r.Type != "" && r.Group == nil && len(r.Entries) == 0 && r.Written != "OS::Heat::Stack" {
			given = eval(t.Resources.Get(r.Name).Properties)
		}
		add(fmt.Sprint("resource ", r.Enabled, len(r.Needs()), r.Schema != nil, len(r.Entries)), i, given)
	}
	for _, child := range use.Children() {
		lines = append(lines, valuesBelow(s, child)...)
	}
	return lines
}

func firstDifference(got, want []string) string {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("\n got %.600s\nwant %.600s", got[i], want[i])
		}
	}
	return fmt.Sprintf("%d lines, want %d", len(got), len(want))
}

// Every request answers at every offset of each file, whole and cut short.
func TestEveryOffsetAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 2))
	whole := load(t, randomStack(random))
	for _, path := range whole.Discovery().HeatFiles() {
		text := whole.File(path).Text
		for _, length := range []int{len(text), random.IntN(len(text)), random.IntN(len(text))} {
			sweep(t, whole.WithText(path, text[:length]), path, 1)
		}
	}
}

func sweep(t *testing.T, s *workspace.Snapshot, path string, stride int) {
	x, size := navigate.NewIndex(t.Context(), s), len(s.File(path).Text)
	x.Outline(path)
	x.Folds(path)
	x.DocumentLinks(path)
	var last navigate.Location
	for offset := 0; offset <= size; offset += stride {
		x.Definition(path, offset)
		x.Highlights(path, offset)
		x.TemplatesAt(path, offset)
		if spans := x.Selections(path, offset); !spans[0].Touches(offset) {
			t.Errorf("%s: the selection at %d is %v", path, offset, spans[0])
		}
		if at, ok := x.At(path, offset); ok && at.Location() != last {
			last = at.Location()
			x.References(path, offset, true)
			_, _ = rename.Symbol(t.Context(), s, path, offset, "fresh_name")
		}
	}
}
