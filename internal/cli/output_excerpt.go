package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"heat-ls/internal/diag"
	"heat-ls/internal/secret"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

// An excerpt shows at most so many bytes before the culprit and of the whole line.
const (
	excerptLead  = 80
	excerptWidth = 160
)

// writeExcerpts writes for a person: each finding with its line, and a summary.
// Hints take one line, so as not to bury the rest.
func (o *output) writeExcerpts(p palette) {
	styles := map[diag.Severity]string{diag.Error: "1;31", diag.Warning: "1;33"}
	counts := map[diag.Severity]int{}
	excerpt := func(path string, span syntax.Span, mark, style string) {
		if o.IsOutside(path) {
			return
		}
		number, before, culprit, after := cutLine(o.Doc(path), span, o.Secrets().Spans(path))
		underline := strings.Repeat(mark, max(1, runewidth.StringWidth(culprit)))
		o.printf("%s %s%s%s\n", p.paint(faint, fmt.Sprintf("%5d |", number)), before, p.paint(style, culprit), after)
		o.printf("%s %*s%s\n", p.paint(faint, fmt.Sprintf("%*s |", max(5, len(fmt.Sprint(number))), "")), runewidth.StringWidth(before), "", p.paint(style, underline))
	}
	for _, f := range o.checked.Findings {
		if counts[f.Severity]++; f.Severity == diag.Hint {
			o.printf("%s\n", p.paint(faint, o.line(f)))
			continue
		}
		o.printf("%s %s %s %s\n", p.paint(bold, o.locate(f.Place.File, f.Span).String()+":"),
			p.paint(styles[f.Severity], f.Severity.String()+":"), visible(f.Message), p.paint(faint, "["+string(f.Code)+"]"))
		excerpt(f.Place.File, f.Span, "^", styles[f.Severity])
		for _, note := range f.Notes {
			o.printf("  %s: %s %s\n", o.locate(note.File, note.Span), p.paint(cyan, "note:"), visible(note.Message))
			excerpt(note.File, note.Span, "-", cyan)
		}
		o.printf("\n")
	}
	o.printf("%s\n", p.paint(bold, summary(counts, len(o.checked.Files))))
}

func summary(counts map[diag.Severity]int, files int) string {
	parts := []string{"no errors"}
	if counts[diag.Error] > 0 {
		parts[0] = wording.Count(counts[diag.Error], "error")
	}
	for _, severity := range []diag.Severity{diag.Warning, diag.Hint} {
		if counts[severity] > 0 {
			parts = append(parts, wording.Count(counts[severity], severity.String()))
		}
	}
	return strings.Join(parts, ", ") + " in " + wording.Count(files, "file")
}

// cutLine returns the line on which a span starts, in three printable parts.
func cutLine(doc *syntax.Document, span syntax.Span, secrets []syntax.Span) (number int, before, culprit, after string) {
	index := doc.Lines().Number(span.Start)
	line := doc.Lines().Line(index)
	start := min(max(span.Start, line.Start), line.End)
	from := max(line.Start, start-excerptLead)
	to := min(line.End, from+excerptWidth)
	for from < start && !utf8.RuneStart(doc.Text[from]) {
		from++
	}
	for to < line.End && !utf8.RuneStart(doc.Text[to]) {
		to++
	}
	end := min(max(span.End, start), to)

	show := func(from, to int) string {
		return visible(strings.NewReplacer("\t", "    ", "\uFEFF", "").Replace(secret.Mask(doc.Text[:to], from, secrets)))
	}
	before, culprit, after = show(from, start), show(start, end), show(end, to)
	if from > line.Start {
		before = "..." + before
	}
	if to < line.End {
		after += "..."
	}
	return index + 1, before, culprit, after
}
