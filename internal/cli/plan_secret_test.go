package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/secret/secrettest"
)

// The secret is in one version, and the other has another value in its place.
func TestNoPlanShowsASecret(t *testing.T) {
	secrettest.Each(t, 60, func(t *testing.T, c *secrettest.Case) {
		top := t.TempDir()
		for name, text := range c.Files {
			for folder, text := range map[string]string{"secret": text, "other": strings.NewReplacer("xyzzy", "plugh", "7654321", "1234567").Replace(text)} {
				path := filepath.Join(top, folder, name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
					t.Fatal(err)
				}
			}
		}
		for here, from := range map[string]string{"secret": "../other", "other": "../secret"} {
			t.Chdir(filepath.Join(top, here))
			for _, format := range []string{"text", "json"} {
				var output bytes.Buffer
				Run(t.Context(), slices.Concat([]string{"plan", "--from", from, "--format", format}, c.Flags), strings.NewReader(""), &output, &output, "test")
				if leak := secrettest.Leak(output.String()); leak != "" {
					t.Fatalf("the plan from %s shows: %s", from, leak)
				}
			}
		}
	})
}
