package hover

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// What a hover has room for.
const (
	maxOutcomes     = 6
	maxLongOutcomes = 2
	maxParameters   = 4
	maxCallers      = 2
)

// parameter describes a parameter's own values, which need not name it again.
func (h *hoverer) parameter(uses []*analysis.Use, name string) describe.Description {
	return h.outcomes(outcome.Parameter(h.file.Snapshot, uses, name), func(o outcome.Outcome) []describe.Line {
		return distinct(o.Uses, func(use *analysis.Use) describe.Line { return h.trail(use, name) })
	})
}

// values describes the values of an expression, with the parameters that it read.
func (h *hoverer) values(outcomes []outcome.Outcome) describe.Description {
	return h.outcomes(outcomes, h.sources)
}

func (h *hoverer) outcomes(outcomes []outcome.Outcome, sources func(outcome.Outcome) []describe.Line) describe.Description {
	limit := maxOutcomes
	if slices.ContainsFunc(outcomes, func(o outcome.Outcome) bool { return !describe.IsBrief(o.Value) }) {
		limit = maxLongOutcomes
	}
	var d describe.Description
	caller := h.callerNamer(outcomes)
	for shown, rest := 0, outcomes; len(rest) > 0; shown++ {
		if shown == limit {
			d = d.Paragraph(describe.Text("Other values: %d.", len(rest)))
			break
		}
		o, members := rest[0], membersValues(rest)
		rest = rest[max(1, len(members)):]
		var callers describe.Line
		if len(outcomes) > 1 {
			callers = describe.Some(distinct(o.Uses, caller), maxCallers)
		}
		if len(members) > 1 {
			label := describe.Join(" ", describe.Text("Values"), callers)
			d = d.Paragraph(describe.Join(": ", label, describe.Names(members, maxOutcomes))).Items(describe.First(sources(o), maxParameters)...)
		} else {
			d = append(d, labelledValue(describe.Join(" ", describe.Text("Value"), callers), o, sources(o))...)
		}
	}
	if len(d) > 0 && len(outcomes[0].Parameters) > 0 && h.file.Template != nil && !h.file.Snapshot.UsesAreAll(h.file.Path) {
		d = d.Paragraph(describe.Text("Only some of the %d stacks that use this template were looked at.", len(h.file.Snapshot.Discovery().Stacks(h.file.Path))))
	}
	return d
}

// membersValues prints the first few outcomes for as long as they are short, and
// belong to the members of one group.
func membersValues(outcomes []outcome.Outcome) []string {
	var values []string
	first := outcomes[0].Uses[0]
	for _, o := range outcomes {
		use := o.Uses[0]
		if use.Caller == nil || use.Caller != first.Caller || use.Resource != first.Resource || !o.Known || !describe.IsBrief(o.Value) {
			break
		}
		values = append(values, describe.Brief(o.Value))
	}
	return values
}

func labelledValue(label describe.Line, o outcome.Outcome, sources []describe.Line) describe.Description {
	var d describe.Description
	var note describe.Line
	if len(sources) == 1 {
		note, sources = sources[0], nil
	}
	switch v := o.Value; {
	case v.IsUnknown() && v.Marks() == value.Failed:
		d = d.Paragraph(describe.Join(": ", label, describe.Text("none, because of a mistake")), note)
	case v.Is(value.Absent):
		d = d.Paragraph(describe.Join(": ", label, describe.Text("none, so the entry or item is left out")), note)
	case v.Alternatives() != nil && !describe.IsBrief(value.NewList(v.Alternatives()...)):
		d = d.Value(describe.Join(", ", label, describe.Text("one of these")), value.NewList(v.Alternatives()...), note)
	case !o.Known && v.Marks()&value.Hidden == 0 && v.Is(value.String):
		d = d.Value(describe.Join(", ", label, describe.Text("known in part")), v, note)
	default:
		d = d.Value(label, v, note)
	}
	return d.Items(describe.First(sources, maxParameters)...)
}

// distinct lists the different things that say has to say about some items.
func distinct[T any](items []T, say func(T) describe.Line) []describe.Line {
	lines := slices.DeleteFunc(lists.Map(items, say), func(line describe.Line) bool { return len(line) == 0 })
	return lists.DistinctBy(lines, describe.Line.Plain)
}
