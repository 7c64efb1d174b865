package boot

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeExposed = diag.Define("exposed-secret", diag.Hint, "The value of a hidden parameter reaches user data, metadata or an output.")

const (
	inUserData       = "this hidden value reaches user data, which any process on the server can read from the metadata service"
	inServerMetadata = "this hidden value reaches the server's metadata, which any process on the server and anyone in the project can read"
	inMetadata       = "this hidden value reaches metadata, which anyone in the project can read"
	inOutput         = "this hidden value reaches an output, which Heat shows in the clear"
)

func (t *taker) checkExposure(c *userdata.Content) {
	contents := []*userdata.Content{c}
	for _, leaf := range c.Leaves() {
		contents = append(contents, leaf.Content)
	}
	for _, c := range contents {
		if c.Parts == nil && hasHiddenParameters(c.Node.Stack) {
			for _, place := range hiddenReads(c.Value, nil) {
				t.report(c.Node, diag.New(codeExposed, place, inUserData))
			}
		}
	}
}

func (p *pass) checkExposedValues() {
	report := func(n *stack.Node, v value.Value, message string) {
		for _, place := range hiddenReads(v, nil) {
			p.Report(n, diag.New(codeExposed, place, "%s", message))
		}
	}
	for _, n := range p.All {
		if n.External || n.Type == "" || isCopy(n) || !hasHiddenParameters(n.Stack) {
			continue
		}
		report(n, n.Metadata(), inMetadata)
		if n.Type == "OS::Nova::Server" {
			report(n, n.Property("metadata"), inServerMetadata)
		} else if n.Schema != nil && n.Schema.Properties["metadata"] != nil {
			report(n, n.Property("metadata"), inMetadata)
		}
	}
	if p.Open || !hasHiddenParameters(p.Root) { // a nested template has no other way to hand a secret to its caller
		return
	}
	for _, output := range p.Root.Template.Outputs.All {
		report(nil, p.Root.Output(output.Name), inOutput)
	}
}

// hasHiddenParameters looks at a stack and its callers. Values from outside the workspace are marked hidden too.
func hasHiddenParameters(s *stack.Stack) bool {
	return slices.ContainsFunc(s.Template.Parameters.All, func(p *template.Parameter) bool { return p.Hidden }) ||
		s.Parent != nil && hasHiddenParameters(s.Parent.Stack)
}

// maxHiddenReads bounds the findings in one value.
const maxHiddenReads = 100

// hiddenReads adds the places where a value takes in a hidden one, in its own template.
func hiddenReads(v value.Value, places []syntax.Place) []syntax.Place {
	origin := v.Origin()
	switch {
	case v.DeepMarks()&value.Hidden == 0 || len(places) >= maxHiddenReads || origin.Is(value.Computed) && origin.Name == "digest":
	case origin.IsRead():
		return append(places, origin.Place)
	case origin.Is(value.Computed) && origin.Arguments != nil:
		text, params := origin.Arguments.Field("template"), origin.Arguments.Field("params")
		if origin.Name == "Fn::Replace" && origin.Arguments.Len() == 2 {
			params, text = origin.Arguments.Index(0), origin.Arguments.Index(1)
		}
		if !text.Is(value.String) || !params.Is(value.Map) || params.Marks()&value.Hidden != 0 {
			return hiddenReads(*origin.Arguments, places)
		}
		places = hiddenReads(text, places)
		for key, given := range params.Entries() {
			if strings.Contains(text.Str(), key) {
				places = hiddenReads(given, places)
			}
		}
	default:
		for _, item := range v.Items() {
			places = hiddenReads(item, places)
		}
		for _, alternative := range v.Alternatives() {
			places = hiddenReads(alternative, places)
		}
	}
	return places
}
