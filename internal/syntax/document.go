package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/memo"
)

// Cause is the kind of an Error.
type Cause uint8

// The causes of errors.
const (
	Malformed     Cause = iota // not YAML or JSON that Heat reads
	Encoding                   // not UTF-8
	MergeConflict              // version control's conflict markers
	OverLimit                  // past one of the reader's own limits
)

// Error is a reason why text cannot be read. Its message quotes no value.
type Error struct {
	Span    Span
	Message string
	Cause   Cause
}

func (e Error) Error() string { return e.Message }

// Duplicate is a key that a map has twice. Heat keeps the later value.
type Duplicate struct {
	Path             *Path // of the entry
	Shadowed, Winner Span  // of the keys
	Lost             *Node // the value of the shadowed key
}

// Document is one version of a file. It is immutable and safe for concurrent use.
type Document struct {
	Text string
	Root *Node // nil when the text holds no value
	JSON bool
	// Errors are in the order of the text.
	Errors     []Error
	Duplicates []Duplicate
	// Jinja says that the errors come from Jinja markup that is not rendered yet.
	Jinja bool

	rules rules
	// outOfOrder says that some entry is merged in, or has its key on lines of its own.
	outOfOrder bool
	// OldClientErrors stop only a client before release 2024.2. The tree is whole in spite of them.
	OldClientErrors []Error

	// needsSecondLoader says that whether Heat reads one part depends on all the others.
	needsSecondLoader bool
	// anchored leads from an alias to the node that it stands for.
	anchored map[*Node]*Node
	// lastSound is the earlier version that Reparse starts from, if it cannot start from this one.
	lastSound *Document

	linesOnce    sync.Once
	lines        *Lines
	commentsOnce sync.Once
	comments     []Span
	scalarMaps   memo.Shared[*Node, scalarMap]
}

// rules says how Heat's client would load a file.
type rules uint8

const (
	templateRules rules = iota
	yamlRules
	noRules
)

const byteOrderMark = "\uFEFF"

// Parse reads a template as Heat's client does: white space is stripped from
// both ends, text that then starts with "{" is JSON, and any other is YAML.
func Parse(text string) *Document { return parse(text, templateRules) }

// ParseYAML reads an environment or settings file, which is always YAML.
func ParseYAML(text string) *Document { return parse(text, yamlRules) }

func parse(text string, rules rules) *Document {
	d := readFile(text, rules)
	d.Text, d.rules = text, rules
	d.settleErrors()
	return d
}

// settleErrors puts the errors in order, and into their final words.
func (d *Document) settleErrors() {
	slices.SortStableFunc(d.Errors, func(a, b Error) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	d.Errors = d.Errors[:min(len(d.Errors), MaxErrors)]
	for i, e := range d.Errors {
		d.Errors[i].Span = d.visible(e.Span)
	}
	d.nameJinja()
	d.namePasted()
}

// readFile deals with faults of the file as a whole. Each hides all other
// errors, which would mostly be its echoes.
func readFile(text string, rules rules) *Document {
	if IsUTF16(text) {
		return &Document{Root: brokenNode(Span{0, len(text)}), Errors: []Error{utf16Error}}
	}
	if len(text) > MaxFileSize {
		return readUpTo(text, MaxFileSize, fmt.Sprintf("is larger than the limit of %d MiB", MaxFileSize>>20), rules)
	}
	if excess := excessPunctuation(text); excess >= 0 {
		return readUpTo(text, excess, fmt.Sprintf("has more than the limit of %d commas, colons, dashes and brackets", MaxPunctuation), rules)
	}
	if bad := firstInvalidByte(text); bad >= 0 {
		return readMisencoded(text, bad, rules)
	}
	d := read(text, rules)
	if len(d.Errors) > 0 {
		if conflicts := findConflicts(text); len(conflicts) > 0 {
			return readConflicted(text, conflicts, rules)
		}
	}
	return d
}

// read chooses between JSON and YAML.
func read(text string, rules rules) *Document {
	body := bodyOf(text, rules)
	if rules == yamlRules || !strings.HasPrefix(strings.TrimLeft(text[body.Start:body.End], whiteSpace), "{") {
		return readStripped(text, body, rules)
	}
	asJSON := readJSON(text, body)
	if strings.HasPrefix(text, byteOrderMark) {
		// The mark hides the brace from the client, which takes the file for YAML.
		asYAML := readYAML(text, body)
		if len(asYAML.Errors) == 0 || len(asJSON.Errors) == 0 {
			asYAML.JSON = opensLikeJSON(text[body.Start:])
			return asYAML
		}
	}
	if len(asJSON.Errors) > 0 && !opensLikeJSON(text[body.Start:]) {
		if asYAML := readYAML(text, body); len(asYAML.Errors) == 0 {
			asYAML.Errors = []Error{{
				Span:    asJSON.Errors[0].Span,
				Message: `a template that starts with "{" must be JSON; to keep this one as YAML, put "---" on a line above it`,
			}}
			return asYAML
		}
	}
	return asJSON
}

// bodyOf returns the part of the text that reaches the loader.
func bodyOf(text string, rules rules) Span {
	body := Span{0, len(text)}
	if rules == templateRules {
		body.End = len(strings.TrimRightFunc(text, IsPythonSpace))
		body.Start = body.End - len(strings.TrimLeftFunc(text[:body.End], IsPythonSpace))
	}
	if strings.HasPrefix(text[body.Start:], byteOrderMark) {
		body.Start += len(byteOrderMark)
	}
	return body
}

// readStripped reads YAML, and explains a template that only the client's
// stripping has broken.
func readStripped(text string, body Span, rules rules) *Document {
	d := readYAML(text, body)
	start := lineStart(text, body.Start)
	if len(d.Errors) == 0 || rules != templateRules || start == body.Start || text[body.Start-1] != ' ' {
		return d
	}
	whole := readYAML(text, Span{start, body.End})
	if len(whole.Errors) > 0 {
		return d
	}
	whole.Errors = []Error{{
		Span:    Span{start, body.Start},
		Message: `Heat's client strips the indentation of the first line only, so it no longer lines up with the rest; unindent the template or put "---" on a line above it`,
	}}
	return whole
}

// Source returns the text of a span, clamped to the document.
func (d *Document) Source(s Span) string {
	end := min(max(s.End, 0), len(d.Text))
	return d.Text[min(max(s.Start, 0), end):end]
}

// Lines returns the document's table of lines.
func (d *Document) Lines() *Lines {
	d.linesOnce.Do(func() { d.lines = NewLines(d.Text) })
	return d.lines
}

// Comments returns each comment from its "#" to the end of its line. The
// caller must not change the slice.
func (d *Document) Comments() []Span {
	d.commentsOnce.Do(func() { d.comments = findComments(d) })
	return d.comments
}

// PlainText is the document of a file that is not read as YAML, such as a boot script.
// It has no tree, and a comment is whatever follows a "#" that starts a word.
func PlainText(text string) *Document { return &Document{Text: text, rules: noRules} }

// IsPlainText reports whether [PlainText] made the document.
func (d *Document) IsPlainText() bool { return d.rules == noRules }

func plainComments(text string) (comments []Span) {
	for i := 0; i < len(text); i++ {
		if text[i] == '#' && (i == 0 || strings.IndexByte(" \t\r\n", text[i-1]) >= 0) {
			comments = append(comments, trimmed(text, i, lineEnd(text, i)))
			i = lineEnd(text, i)
		}
	}
	return comments
}
