package hover

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// detail is how fully a use is named.
type detail uint8

const (
	byResource detail = iota
	byAddress         // all the resources from the root down
	byStack           // and the variant or the environments
)

// callerNamer returns what names the uses of some outcomes, with the least detail that tells the outcomes apart.
func (h *hoverer) callerNamer(outcomes []outcome.Outcome) func(*analysis.Use) describe.Line {
	best, most := byResource, 0
	for level := byResource; level <= byStack && most < min(len(outcomes), maxOutcomes); level++ {
		names := distinct(outcomes[:min(len(outcomes), maxOutcomes)], func(o outcome.Outcome) describe.Line {
			return describe.Some(distinct(o.Uses, func(use *analysis.Use) describe.Line { return h.caller(use, level) }), maxCallers)
		})
		if len(names) > most {
			best, most = level, len(names)
		}
	}
	return func(use *analysis.Use) describe.Line { return h.caller(use, best) }
}

// caller names a use by the resource that nests it, and a root as that.
func (h *hoverer) caller(use *analysis.Use, level detail) describe.Line {
	var address []string
	top, isPrivate := use, false
	for top.Caller != nil && !isPrivate && (level >= byAddress || top == use) {
		address, top = slices.Insert(address, 0, top.Resource), top.Caller
		if isPrivate = h.file.Snapshot.File(top.File).Outside; isPrivate {
			address = nil
		}
	}
	name := describe.Text("as the root")
	if file := describe.Code(h.file.NameOf(top.File)); isPrivate {
		name = describe.Join(" ", describe.Text("for"), file)
	} else if top != use {
		name = describe.Join(" ", describe.Text("for"), describe.Code(strings.Join(address, "/")), describe.Text("in"), file)
	}
	if level == byStack {
		return describe.Join(" ", name, h.stackName(use))
	}
	return name
}

// stackName names the variant or the environments of a use's stack.
func (h *hoverer) stackName(use *analysis.Use) describe.Line {
	switch stack := use.Given; {
	case stack.Variant != "":
		return describe.Join(" ", describe.Text("of variant"), describe.Code(stack.Variant))
	case len(stack.Environments) > 0:
		return describe.Join(" ", describe.Text("with"), describe.Names(lists.Map(stack.Environments, h.file.NameOf), maxCallers))
	}
	return nil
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
	hops := use.Trail(parameter)
	if len(hops) == 0 {
		return nil
	}
	nearest, first := h.hop(hops[0], false), describe.Line(nil)
	if len(hops) > 1 {
		first = h.hop(hops[len(hops)-1], true)
	}
	return describe.Join(", ", nearest, first)
}

func (h *hoverer) hop(hop analysis.Source, further bool) describe.Line {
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
	name := h.file.NameOf(place.File)
	if h.file.Snapshot.File(place.File).Outside {
		return describe.Code(name)
	}
	doc := h.file.Snapshot.Doc(place.File)
	return describe.Code(fmt.Sprintf("%s:%d", name, doc.Lines().Number(doc.Range(place.AsKey()).Start)+1))
}
