package rename_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/ide/rename"
	"heat-ls/internal/workspace"
)

// The names hold each other, and run together in the text, so that many renames must be refused.
var placeholderNames = []string{"ab", "abc", "bc", "$a", "$ab", "%a%", "a%", "é_", "c: d", "10", "a'b"}

func randomText(r *rand.Rand, separators ...string) string {
	var text strings.Builder
	for range 2 + r.IntN(6) {
		text.WriteString(placeholderNames[r.IntN(len(placeholderNames))] + separators[r.IntN(len(separators))])
	}
	return text.String()
}

func TestRenamingAPlaceholderKeepsTheFinalText(t *testing.T) {
	made, refused := 0, 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 13))
		keys := r.Perm(len(placeholderNames))
		key := func(i int) string { return placeholderNames[keys[i]] }
		s := load(t, map[string]string{
			"boot.sh": randomText(r, "", " ", " ", "\r\n"),
			"main.yaml": fmt.Sprintf(`heat_template_version: wallaby
outputs:
  text:
    value:
      str_replace:
        template:
          list_join:
            - "\n"
            - - str_replace: {template: {get_file: boot.sh}, params: {%q: %q, %q: "1"}}
              - |
                %s
        params: {%q: "2", %q: "3"}
`, key(0), randomText(r, "", "\t"), key(1), randomText(r, "", " "), key(1+r.IntN(2)), key(3)),
		})
		script := filepath.Join(s.Folders[0], "boot.sh")
		for offset := 0; offset < len(s.File(script).Text); offset += 2 {
			name := placeholderNames[r.IntN(len(placeholderNames))] + []string{"", "z"}[r.IntN(2)]
			if _, _, err := rename.Prepare(t.Context(), s, script, offset); err != nil {
				continue
			}
			result, err := rename.Symbol(t.Context(), s, script, offset, name)
			if err != nil {
				refused++
				continue
			}
			texts := map[string]string{}
			for _, path := range result.Edits.Files() {
				texts[path] = edited(t, s, result.Edits, path)
			}
			made += min(len(texts), 1)
			if got, want := finalText(t, s.WithTexts(texts)), finalText(t, s); got != want {
				t.Fatalf("seed %d, offset %d: with the name %q the text is %q, and was %q", seed, offset, name, got, want)
			}
		}
	}
	if made < 50 || refused < 20 {
		t.Errorf("%d renames were made and %d refused, which tests too little", made, refused)
	}
}

func finalText(t *testing.T, s *workspace.Snapshot) string {
	t.Helper()
	text := s.Use(t.Context(), s.Discovery().Templates()[0]).Stack().Output("text")
	if !text.Known() {
		t.Fatalf("the text is not known in\n%s", s.File(s.Discovery().Templates()[0]).Text)
	}
	return text.Str()
}
