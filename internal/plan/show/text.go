package show

import (
	"fmt"
	"strings"

	"heat-ls/internal/plan"
	"heat-ls/internal/wording"
)

// Tone is how much a line stands out.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Quiet
	Heading
	Caution
	Danger
)

// Line is a line of a plan as text.
type Line struct {
	Text string
	Tone Tone
	// At is where the line leads, if it has a file.
	At plan.Spot
}

type page struct {
	name  Namer
	lines []Line
}

func (p *page) add(tone Tone, format string, args ...any) {
	p.lines = append(p.lines, Line{Text: fmt.Sprintf(format, args...), Tone: tone})
}

func (p *page) paragraph(tone Tone, format string, args ...any) {
	if len(p.lines) > 0 {
		p.add(Plain, "")
	}
	p.add(tone, format, args...)
}

func (p *page) reasons(indent string, reasons []plan.Reason) {
	for _, reason := range reasons {
		p.lines = append(p.lines, Line{Text: indent + p.name.Reason(reason), At: reason.At})
	}
}

// Text writes plans for a terminal or an editor's buffer.
func Text(plans []*plan.Plan, name Namer) []Line {
	page := &page{name: name}
	listed, quiet := listings(plans, name)
	for _, stack := range listed {
		page.plan(stack)
	}
	if quiet > 0 {
		page.paragraph(Heading, "No change in %s", wording.Count(quiet, "stack"))
	}
	for i, sentence := range unseen(plans) {
		if i == 0 {
			page.paragraph(Quiet, unseenTitle)
		}
		page.add(Quiet, "  %s", sentence)
	}
	return page.lines
}

func (p *page) plan(stack *listing) {
	p.paragraph(Heading, "%s: %s", strings.Join(stack.stacks, ", "), outcome(stack.Plan))
	p.reasons("  ", stack.Errors)
	last := Counted
	for _, e := range Fold(stack.Resources) {
		if section := SectionOf(e.Change); section != last {
			p.paragraph(Heading, "%s", titles[section])
			last = section
		}
		p.entry(e)
	}
	if counts := tally(stack.Plan); counts != "" {
		p.paragraph(Plain, "%s", counts)
	}
	for _, sentence := range departures(stack.Plan) {
		p.add(Plain, "%s", sentence)
	}
}

func (p *page) entry(e Entry) {
	const indent = "      "
	tone := map[Section]Tone{Failures: Danger, Losses: Danger, Disturbances: Caution, Doubts: Caution}[SectionOf(e.Change)]
	text := fmt.Sprintf("  %s %s  %s", e.Action, e.Addresses(), wording.OneLine(e.Type))
	if e.Count > 1 {
		text += fmt.Sprintf(" × %d", e.Count)
	}
	if doubt := e.Doubt(); doubt != "" {
		text += " (" + doubt + ")"
	}
	p.add(tone, "%s", text)
	if consequences := e.Consequences(); consequences != "" {
		p.add(tone, "%s%s", indent, consequences)
	}
	if e.AtWorst != plan.Add {
		p.reasons(indent, e.Reasons)
	}
	if e.Advice != "" {
		p.add(Plain, "%s%s", indent, e.Advice)
	}
}
