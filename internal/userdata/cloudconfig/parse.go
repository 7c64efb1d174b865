package cloudconfig

import (
	"strings"

	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/standin"
)

// Parsed is the text of a cloud-config, read as cloud-init reads it.
type Parsed struct {
	// Doc is nil if the text cannot be read, or its structure is not known.
	Doc *syntax.Document
	// Fault is why cloud-init drops the text, or nil.
	Fault *syntax.Error
}

var parsed = memo.New(parse)

// Parse reads a cloud-config in which [standin.Word] stands for what is unknown. The result is shared.
func Parse(text string) Parsed { return parsed.Get(text) }

// rewording fits the reader's messages, which are about templates, to a cloud-config.
var rewording = strings.NewReplacer("Heat", "cloud-init", "or if the file is to be rendered, put .j2 in its name", `or make "## template: jinja" the first line`)

func parse(text string) Parsed {
	doc := syntax.ParseYAML(text)
	fault := firstFault(doc)
	switch {
	case fault == nil && len(doc.Errors) == 0:
		return Parsed{Doc: doc}
	case fault == nil || unknownMayMend(text, fault.Span):
		return Parsed{}
	}
	fault.Message = rewording.Replace(fault.Message)
	return Parsed{Fault: fault}
}

func firstFault(doc *syntax.Document) *syntax.Error {
	for _, e := range doc.Errors {
		// cloud-init has the loader that Heat tries second, and one more tag.
		if e.Cause != syntax.OverLimit && !strings.Contains(e.Message, "Heat's parser") && doc.Source(e.Span) != "!!python/unicode" {
			return &e
		}
	}
	if root := doc.Root; len(doc.Errors) == 0 && root != nil && root.Kind != syntax.Map && root.Kind != syntax.Null {
		span := syntax.Span{Start: root.Span.Start, End: min(root.Span.End, standin.Line(doc.Text, root.Span.Start).End)}
		return &syntax.Error{Span: span, Message: `the top level must be a map of keys, such as "runcmd:"`}
	}
	return nil
}

// unknownMayMend reports whether the text may be sound with other values in place of the stand-ins.
func unknownMayMend(text string, fault syntax.Span) bool {
	if !standin.In(text) {
		return false
	}
	// A value that starts a line may be entries of any kind, and so changes the lines around it.
	lead := strings.TrimRight(text[:standin.Line(text, fault.Start).Start], " \r\n")
	end := standin.Line(text, fault.End).End
	end = standin.Line(text, len(text)-len(strings.TrimLeft(text[end:], " \r\n"))).End
	for line := range strings.Lines(text[standin.Line(lead, len(lead)).Start:end]) {
		if line = strings.TrimSpace(line); standin.Only(line) || strings.HasPrefix(line, standin.Word) && !strings.Contains(line, ":") {
			return true
		}
	}
	// Elsewhere it may be nothing, so that the lines below are its key's value.
	return firstFault(syntax.ParseYAML(strings.ReplaceAll(text, " "+standin.Word+"\n", "\n"))) == nil
}
