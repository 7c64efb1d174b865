// Package explain holds an example for each rule, from which "heat-ls explain",
// docs/rules.md and the pages that an editor links to are made.
//
// An example is the archive examples/CODE.txtar. Its comment explains the rule, and
// may end in a line "flags: ..." with the arguments of check. Each file is written as
// a diff: "-" starts a line of the faulty form, "+" one of the mended form, and a space
// one of both. The last file, "output", is what check prints for the faulty form.
// After changing an example or a message, refresh the outputs and the page with
//
//	UPDATE=1 go test ./internal/explain
package explain

import (
	"embed"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/diag"
)

//go:embed examples
var archives embed.FS

// Example shows one rule's mistake, and how to mend it.
type Example struct {
	diag.Rule
	// About is a wrapped paragraph, with names in backquotes.
	About string
	// Arguments follow "heat-ls" on the command line that prints Output.
	Arguments []string
	Files     []File
	Output    string
}

// File is a file of an example.
type File struct {
	Name, Faulty, Mended string
	// Change is the lines that differ, each after a "-" or a "+".
	Change string
}

// For returns a rule's example.
func For(rule diag.Rule) (Example, error) {
	data, err := archives.ReadFile("examples/" + string(rule.Code) + ".txtar")
	if err != nil {
		return Example{}, fmt.Errorf("the rule %s has no example: %w", rule.Code, err)
	}
	archive := txtar.Parse(data)
	about, flags, _ := strings.Cut(string(archive.Comment), "\nflags:")
	e := Example{Rule: rule, About: strings.TrimSpace(about), Arguments: strings.Fields("check" + flags)}
	for _, f := range archive.Files {
		if f.Name == "output" {
			e.Output = string(f.Data)
		} else {
			e.Files = append(e.Files, readDiff(f.Name, string(f.Data)))
		}
	}
	return e, nil
}

func readDiff(name, diff string) File {
	f := File{Name: name}
	for line := range strings.Lines(diff) {
		mark, text := line[0], line[1:]
		if mark != '+' {
			f.Faulty += text
		}
		if mark != '-' {
			f.Mended += text
		}
		if mark != ' ' {
			f.Change += line
		}
	}
	return f
}

// Command is the command line that prints Output.
func (e Example) Command() string { return "heat-ls " + strings.Join(e.Arguments, " ") }

// Plain renders the example for a terminal.
func (e Example) Plain() string {
	var b strings.Builder
	block := func(title, text string) {
		b.WriteString("\n" + title + "\n")
		for line := range strings.Lines(text) {
			b.WriteString("    " + line)
		}
	}
	fmt.Fprintf(&b, "%s (%s)\n\n%s\n\n%s\n", e.Code, e.Severity, e.Summary, e.About)
	for _, f := range e.Files {
		block(f.Name+":", f.Faulty)
	}
	block("$ "+e.Command(), e.Output)
	for _, f := range e.Files {
		if f.Change != "" {
			block("To mend "+f.Name+":", f.Change)
		}
	}
	return b.String()
}

// Markdown renders the example for a page, without a heading.
func (e Example) Markdown() string {
	var b strings.Builder
	block := func(title, language, text string) { fmt.Fprintf(&b, "%s\n```%s\n%s```\n", title, language, text) }
	fmt.Fprintf(&b, "*%s*: %s\n\n%s\n", e.Severity, e.Summary, e.About)
	for _, f := range e.Files {
		block("\n`"+f.Name+"`\n", "yaml", f.Faulty)
	}
	block("", "console", "$ "+e.Command()+"\n"+e.Output)
	for _, f := range e.Files {
		if f.Change != "" {
			block("\nTo mend `"+f.Name+"`:\n", "diff", f.Change)
		}
	}
	return b.String()
}
