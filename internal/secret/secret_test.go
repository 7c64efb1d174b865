package secret_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/secret"
	"heat-ls/internal/secret/secrettest"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

func load(t *testing.T, c *secrettest.Case) (*workspace.Snapshot, string) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range c.Files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	snapshot, err := workspace.New([]string{folder}, workspace.Options{}).Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot, folder
}

// onceLeaked are seeds whose slips are too rare for the first few hundred.
var onceLeaked = []int{
	909, 1028, 1120, 1274, 1275, 1315, 1320, 1400, 1603, 1892, 1919, 2024, 2055, 2224, 2356, 2450, 2473, 2486,
	2862, 3397, 3967, 4566, 5217, 5617, 7158, 7939, 8092, 8858, 9223, 9658, 9695, 10066, 10547, 10942, 11283, 11554, 12261, 14200, 14435, 14730,
	22148, 30280, 30358, 34115, 35894, 37444, 37474, 37516, 37795, 37817, 38057, 38922, 39984, 40394, 40401, 40927,
}

// Any line may come to stand in an excerpt or a diff, so the spans must cover the secret wherever it is.
func TestSpansCoverTheSecretAndLittleElse(t *testing.T) {
	var public, lost int
	secrettest.Each(t, 400, func(t *testing.T, c *secrettest.Case) {
		snapshot, folder := load(t, c)
		for name, text := range c.Files {
			spans := snapshot.Secrets().Spans(filepath.Join(folder, name))
			isCovered := func(start, end int) bool {
				return slices.ContainsFunc(spans, func(span syntax.Span) bool { return span.Start <= start && end <= span.End })
			}
			for _, at := range secrettest.Secret.FindAllStringIndex(text, -1) {
				if !isCovered(at[0], at[1]) && !strings.HasSuffix(name, ".txt") {
					t.Fatalf("%s:%d shows the secret", name, 1+strings.Count(text[:at[0]], "\n"))
				}
			}
			if at := strings.Index(text, secrettest.Public); at >= 0 {
				if public++; isCovered(at, at+1) {
					if lost++; c.Damage == nil {
						t.Errorf("%s hides %q", name, secrettest.Public)
					}
				}
			}
		}
	}, onceLeaked...)
	if t.Logf("slips hide %d of %d public values", lost, public); lost*10 > public {
		t.Error("that is over a tenth")
	}
}

func TestALookAtOnePlaceAgreesWithALookAtTheWholeFile(t *testing.T) {
	secrettest.Each(t, 200, func(t *testing.T, c *secrettest.Case) {
		snapshot, _ := load(t, c)
		for _, path := range snapshot.Discovery().Templates() {
			spans, text := snapshot.Secrets().Spans(path), snapshot.File(path).Text
			for at := 0; at < len(text); at += 11 {
				want := slices.ContainsFunc(spans, func(span syntax.Span) bool { return span.Start <= at && at < span.End })
				place := syntax.Place{File: path, Part: syntax.AtOffsets, Span: syntax.Span{Start: at, End: at + 1}}
				if got := secret.New(snapshot.Discovery()).At(place); got != want {
					t.Fatalf("%s at %d: secret is %v, and in the whole file %v", filepath.Base(path), at, got, want)
				}
			}
		}
	}, onceLeaked...)
}

func TestAKeyGivenTwiceHidesNothingPublic(t *testing.T) {
	snapshot, folder := load(t, &secrettest.Case{Files: map[string]string{secrettest.Root: `heat_template_version: wallaby
parameters:
  password: {type: string, hidden: true}
resources:
  child:
    type: My::Child
    properties:
      size: 1
      size: 2
`}})
	if spans := snapshot.Secrets().Spans(filepath.Join(folder, secrettest.Root)); len(spans) > 0 {
		t.Errorf("hides %v", spans)
	}
}
