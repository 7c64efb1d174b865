package hover

import (
	"fmt"
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/syntax"
)

// caller names a use by the resource that nests it. A root has no caller.
func (h *hoverer) caller(use *analysis.Use) describe.Line {
	if use.Caller == nil {
		return nil
	}
	file := describe.Code(describe.FileName(h.file, use.Caller.File))
	if h.file.Snapshot.File(use.Caller.File).Private {
		return describe.Join(" ", describe.Text("for"), file)
	}
	return describe.Join(" ", describe.Text("for"), describe.Code(use.Resource), describe.Text("in"), file)
}

var byDefault = describe.Text("the default")

// sources says who sets the parameters behind an outcome. Those that keep their
// defaults share the last line.
func (h *hoverer) sources(o outcome.Outcome) []describe.Line {
	var lines []describe.Line
	var defaulted []string
	for _, name := range o.Parameters {
		trails := distinct(o.Uses, func(use *analysis.Use) describe.Line { return h.trail(use, name) })
		switch {
		case len(trails) == 0:
		case len(trails) > 1:
			lines = append(lines, describe.Join(": ", describe.Code(name), describe.Join("; ", trails[0], describe.Text("other uses have other sources"))))
		case slices.Equal(trails[0], byDefault):
			defaulted = append(defaulted, name)
		default:
			lines = append(lines, describe.Join(": ", describe.Code(name), trails[0]))
		}
	}
	if len(defaulted) > 0 {
		lines = append(lines, describe.Join(": ", describe.Names(defaulted, maxParameters), byDefault))
	}
	return lines
}

// trail says who sets a parameter: its nearest source, and its first if that is further up.
func (h *hoverer) trail(use *analysis.Use, parameter string) describe.Line {
	hops := h.evaluator.Trail(use, parameter)
	if len(hops) == 0 {
		return nil
	}
	nearest, first := h.hop(hops[0], false), describe.Line(nil)
	if len(hops) > 1 {
		first = h.hop(hops[len(hops)-1], true)
	}
	return describe.Join(", ", nearest, first)
}

func (h *hoverer) hop(hop outcome.Hop, further bool) describe.Line {
	at := h.location(hop.Place)
	phrase := func(words string) describe.Line { return describe.Join(" ", describe.Text("%s", words), at) }
	switch {
	case hop.Kind == analysis.FromEnvironment:
		return phrase("set in")
	case hop.Kind == analysis.FromArgument:
		return describe.Text("set by a -P option")
	case hop.Kind == analysis.FromCaller && further:
		return phrase("first passed at")
	case hop.Kind == analysis.FromCaller:
		return phrase("passed at")
	case hop.Kind == analysis.FromDefault && further:
		return phrase("from the default at")
	case hop.Kind == analysis.FromDefault:
		return byDefault
	case further:
		return phrase("not set yet at")
	}
	return describe.Text("not set yet")
}

func (h *hoverer) location(place syntax.Place) describe.Line {
	name := describe.FileName(h.file, place.File)
	if h.file.Snapshot.File(place.File).Private {
		return describe.Code(name)
	}
	doc := h.file.Snapshot.Doc(place.File)
	line, _ := doc.Lines().Position(doc.Range(place.AsKey()).Start)
	return describe.Code(fmt.Sprintf("%s:%d", name, line+1))
}
