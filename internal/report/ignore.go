package report

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

const directivePrefix = "heat-ls:"

// directive is a comment of the form "# heat-ls: ignore[code, code]".
type directive struct {
	comment   syntax.Span
	wholeFile bool
	// codes are the spans of the names, and nil if the comment is malformed.
	codes []syntax.Span
}

func directives(doc *syntax.Document) []directive {
	if !strings.Contains(doc.Text, directivePrefix) {
		return nil
	}
	var all []directive
	for _, comment := range doc.Comments() {
		// The directive may follow another tool's, in the same comment.
		before, rest, ok := strings.Cut(doc.Source(comment), directivePrefix)
		if !ok || !strings.HasSuffix(strings.TrimRight(before, " \t"), "#") {
			continue
		}
		d := directive{comment: comment}
		verb, list, _ := strings.Cut(rest, "[")
		offset := comment.End - len(list)
		list, _, closed := strings.Cut(list, "]")
		verb = strings.TrimSpace(verb)
		if d.wholeFile = verb == "ignore-file"; closed && (d.wholeFile || verb == "ignore") {
			for _, name := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
				offset += strings.Index(doc.Text[offset:], name)
				d.codes = append(d.codes, syntax.Span{Start: offset, End: offset + len(name)})
				offset += len(name)
			}
		}
		all = append(all, d)
	}
	return all
}

// badIgnores finds comments that are meant to silence a rule and do not.
func badIgnores(path string, doc *syntax.Document) (found []diag.Diagnostic) {
	at := func(span syntax.Span) syntax.Place {
		return syntax.Place{File: path, Part: syntax.AtOffsets, Span: span}
	}
	for _, d := range directives(doc) {
		if d.codes == nil {
			found = append(found, diag.New(diag.BadIgnore, at(d.comment), "this comment has no effect; write %s ignore[code] or %[1]s ignore-file[code]", directivePrefix))
		}
		for _, span := range d.codes {
			code := doc.Source(span)
			if diag.Code(code).Rule().Code != "" {
				continue
			}
			found = append(found, diag.New(diag.BadIgnore, at(span), "heat-ls has no rule %q", code).Suggesting(code, diag.Codes()))
		}
	}
	return found
}

// Ignored returns a test for the findings in doc that its comments silence. A comment
// covers what starts on its own line, or on the next line if it stands alone, and all
// that is below that. Above the first key, or as ignore-file, it covers the file.
func Ignored(doc *syntax.Document) func(d diag.Diagnostic) bool {
	covered := map[diag.Code][]syntax.Span{}
	for _, silence := range silences(doc) {
		covered[silence.code] = append(covered[silence.code], silence.covers)
	}
	return func(d diag.Diagnostic) bool {
		spans := covered[d.Code]
		if len(spans) == 0 {
			return false
		}
		start := doc.Range(d.Place).Start
		return slices.ContainsFunc(spans, func(span syntax.Span) bool { return span.Touches(start) })
	}
}

// silence is one code of a directive, with where it is written.
type silence struct {
	code       diag.Code
	at, covers syntax.Span
}

func silences(doc *syntax.Document) (found []silence) {
	all := directives(doc)
	if len(all) == 0 {
		return nil
	}
	ends := endsByLine(doc)
	for _, d := range all {
		span := syntax.Span{End: len(doc.Text)}
		if line := targetLine(doc, d.comment); !d.wholeFile && (doc.IsPlainText() || doc.Root != nil && d.comment.Start > doc.Root.Span.Start) {
			span = doc.Lines().Line(line)
			span.End = max(span.End, ends[line])
		}
		for _, code := range d.codes {
			found = append(found, silence{diag.Code(doc.Source(code)), code, span})
		}
	}
	return found
}

// targetLine returns the comment's own line, or the next one with more than a comment on it.
func targetLine(doc *syntax.Document, comment syntax.Span) int {
	lines := doc.Lines()
	line := lines.Number(comment.Start)
	for ; line < lines.Count()-1; line++ {
		if text := strings.TrimSpace(doc.Source(lines.Line(line))); text != "" && text[0] != '#' {
			break
		}
	}
	return line
}

// endsByLine maps each line to the end of the longest entry or item that starts on it.
func endsByLine(doc *syntax.Document) map[int]int {
	ends := map[int]int{}
	note := func(start, end int) {
		line := doc.Lines().Number(start)
		ends[line] = max(ends[line], end)
	}
	syntax.Walk(doc.Root, syntax.Place{}, func(c *syntax.Visit) bool {
		if c.Node.Style == syntax.Alias {
			return false
		}
		for _, entry := range c.Node.Entries() {
			note(entry.Key.Span.Start, entry.Value.Span.End)
		}
		for _, item := range c.Node.Items() {
			note(item.Span.Start, item.Span.End)
		}
		return true
	})
	return ends
}
