package cli

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"heat-ls/internal/secret/secrettest"
)

// argumentsFor gives the ways to fill in a word of a command's usage line. A new
// command joins the test by itself, unless it needs a word that is not here.
func argumentsFor(t *testing.T, word string, c *secrettest.Case) []string {
	t.Helper()
	switch {
	case word == "FILE":
		return c.Templates
	case word == "[PATH...]":
		return []string{"."}
	case word == "MESSAGE":
		return []string{"resources.data: Property error"}
	case !strings.HasPrefix(word, "["):
		t.Fatalf("say in argumentsFor what to pass for %s", word)
	}
	return nil
}

// companions are what a flag cannot do without.
var companions = map[string][]string{"write-baseline": {"--baseline", "baseline.json"}}

// commandLines runs each command below one as it is, with each switch and with each choice.
func commandLines(t *testing.T, cmd *cobra.Command, c *secrettest.Case) (lines [][]string) {
	t.Helper()
	for _, below := range cmd.Commands() {
		lines = append(lines, commandLines(t, below, c)...)
	}
	if needsNetwork := cmd.Flag("os-cloud") != nil; needsNetwork || !cmd.Runnable() || cmd.Flag("stdio") != nil {
		return lines
	}
	plain := [][]string{strings.Fields(cmd.CommandPath())[1:]}
	for _, word := range strings.Fields(cmd.Use)[1:] {
		var longer [][]string
		for _, argument := range argumentsFor(t, word, c) {
			for _, line := range plain {
				longer = append(longer, append(slices.Clip(line), argument))
			}
		}
		if longer != nil {
			plain = longer
		}
	}
	options := [][]string{nil}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if words, ok := f.Value.(*choice); ok {
			for _, word := range words.allowed[1:] {
				options = append(options, []string{"--" + f.Name, word})
			}
		} else if f.Value.Type() == "bool" && f.Name != "isolated" { // which is told to overlook the callers
			options = append(options, append([]string{"--" + f.Name}, companions[f.Name]...))
		}
	})
	for _, line := range plain {
		if cmd.Flag("parameter") != nil && (slices.Contains(line, secrettest.Root) || slices.Contains(line, ".")) {
			line = slices.Concat(line, c.Flags)
		}
		if cmd.Flag("from") != nil { // the case has no Git history
			line = slices.Concat(line, []string{"--from", "."})
		}
		for _, option := range options {
			lines = append(lines, slices.Concat(line, option))
		}
	}
	return lines
}

func TestNoCommandShowsASecret(t *testing.T) {
	secrettest.Each(t, 30, func(t *testing.T, c *secrettest.Case) {
		t.Chdir(t.TempDir())
		restore(t, c)
		for _, line := range commandLines(t, new(app).rootCommand(), c) {
			if line[0] == "completion" {
				continue
			}
			var output bytes.Buffer
			Run(t.Context(), line, strings.NewReader(""), &output, &output, "test")
			if leak := secrettest.Leak(output.String() + restore(t, c)); leak != "" {
				t.Fatalf("heat-ls %s shows: %s", strings.Join(line, " "), leak)
			}
		}
	})
}

// restore writes a case's files, and returns what was written to any that did not hold the secret.
func restore(t *testing.T, c *secrettest.Case) (written string) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	intact := map[string]bool{}
	must(fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		if intact[name] = string(text) == c.Files[name]; err != nil || intact[name] {
			return err
		}
		if !secrettest.Secret.MatchString(c.Files[name]) {
			written += string(text)
		}
		return os.Remove(name)
	}))
	for name, text := range c.Files {
		if !intact[name] {
			must(os.WriteFile(name, []byte(text), 0o644))
		}
	}
	return written
}
