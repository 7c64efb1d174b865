package fix_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/fix"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// eachForm runs a test on the example stack as it is written, and with its templates in JSON.
func eachForm(t *testing.T, test func(*testing.T, *workspace.Snapshot)) {
	t.Parallel()
	root, err := filepath.Abs("../../../examples/shop")
	if err != nil {
		t.Fatal(err)
	}
	yaml, err := workspace.New([]string{root}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	json := yaml
	for _, path := range yaml.Discovery().Templates() {
		json = json.WithText(path, value.Render(value.FromNode(yaml.Doc(path).Root), value.JSON))
	}
	t.Run("YAML", func(t *testing.T) { test(t, yaml) })
	t.Run("JSON", func(t *testing.T) { test(t, json) })
}

func wordsOf(t *testing.T, snapshot *workspace.Snapshot) (words []meaning.Word) {
	for _, path := range snapshot.Discovery().HeatFiles() {
		words = slices.AppendSeq(words, meaning.Open(t.Context(), snapshot, path).Words())
	}
	return words
}

// After any entry is lost, each fix that is offered removes its finding and adds no error.
func TestFixesMendWhatWasRemoved(t *testing.T) {
	eachForm(t, func(t *testing.T, whole *workspace.Snapshot) {
		tried := 0
		for _, word := range wordsOf(t, whole) {
			file := word.Site.File
			e := edit.NewEditor(file.Doc)
			if !word.OnKey {
				continue
			} else if err := e.Remove(word.Site.Path); err != nil {
				t.Errorf("removing %s: %v", word.Site.Path, err)
			}
			broken := whole.WithText(file.Path, e.Doc().Text)
			for _, finding := range findingsOf(t, broken) {
				for _, f := range fixesAt(t, broken, finding.Place.File, finding.Span.Start, fix.Mend, fix.Silence) {
					if f.Finding.Repair.NearMiss != "" && strings.HasPrefix(f.Title, "Change") {
						continue // the name was right, so another may not fit
					}
					tried++
					for _, problem := range checkFix(t, broken, applied(t, broken, f), f) {
						t.Errorf("without %s in %s: %s: %s", word.Site.Path, filepath.Base(file.Path), f.Title, problem)
					}
				}
			}
		}
		if tried < 30 {
			t.Errorf("only %d fixes were tried", tried)
		}
	})
}

// What All does to a slip in a reference or a keyword is to undo it.
func TestSlipsAreUndone(t *testing.T) {
	eachForm(t, func(t *testing.T, whole *workspace.Snapshot) {
		random, undone := rand.New(rand.NewPCG(4, 7)), 0
		for _, word := range wordsOf(t, whole) {
			if word.Defines || word.Kind == meaning.Data || len(word.Name) < 4 {
				continue
			}
			path, text := word.Site.File.Path, word.Site.File.Doc.Text
			at := word.Span().Start + 1 + random.IntN(len(word.Name)-2)
			broken := whole.WithText(path, text[:at]+[]string{text[at:at+1] + text[at:], text[at+1:]}[random.IntN(2)])
			outcome, err := fix.All(t.Context(), broken, []string{path}, func(f report.Finding) bool { return f.Severity == diag.Error })
			if err != nil {
				t.Fatal(err)
			}
			if got := outcome.Snapshot.File(path).Text; got == text {
				undone++
			} else if outcome.Fixes > 0 {
				t.Errorf("a slip in %s leads to %v", word.Site.Path, edit.Between(text, got))
			}
		}
		if undone < 50 {
			t.Errorf("only %d slips were undone", undone)
		}
	})
}

// Half-typed text gets fixes that add no syntax error, or none.
func TestFixesOfTruncatedFiles(t *testing.T) {
	eachForm(t, func(t *testing.T, whole *workspace.Snapshot) {
		for _, path := range whole.Discovery().HeatFiles() {
			text := whole.File(path).Text
			for end := 0; end < len(text); end += 23 {
				cut := whole.WithText(path, text[:end])
				for _, span := range []syntax.Span{{End: end}, {Start: end, End: end}} {
					fixes, err := fix.At(t.Context(), cut, path, span, fix.Mend, fix.Silence, fix.Extract, fix.Rewrite)
					if err != nil {
						t.Fatal(err)
					}
					for _, f := range fixes {
						if len(applied(t, cut, f).Doc(path).Errors) > len(cut.Doc(path).Errors) {
							t.Errorf("%s breaks %s, cut at %d", f.Title, filepath.Base(path), end)
						}
					}
				}
			}
		}
	})
}

// Extracting a constant or threading a parameter adds no error, and an extracted value stays what it was.
func TestRefactoringsKeepValues(t *testing.T) {
	eachForm(t, func(t *testing.T, before *workspace.Snapshot) {
		tried := 0
		for _, word := range wordsOf(t, before) {
			path := word.Site.File.Path
			for _, f := range fixesAt(t, before, path, word.Span().Start, fix.Extract, fix.Rewrite) {
				tried++
				after := applied(t, before, f)
				for _, problem := range checkFix(t, before, after, f) {
					t.Errorf("%s: %s", f.Title, problem)
				}
				if f.Kind != fix.Extract {
					continue
				}
				file := meaning.Open(t.Context(), after, path)
				if got, _ := file.Use().Eval(file.At(word.Site.Path).Expr()); value.Equal(got, value.FromNode(word.Site.Node)) != value.Yes {
					t.Errorf("%s: %s becomes %s", f.Title, word.Site.Path, value.Show(got))
				}
			}
		}
		if tried < 10 {
			t.Errorf("only %d refactorings were tried", tried)
		}
	})
}
