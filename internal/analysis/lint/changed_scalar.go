package lint

import (
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

var codeChangedScalar = diag.Rule{
	Code: "changed-scalar", Severity: diag.Warning, Explains: true,
	Summary: "YAML reads an unquoted scalar as something other than what it shows.",
}.Define()

func init() { register(rule{template: changedScalars, environment: (*file).changedSettings}) }

// changedScalars finds unquoted scalars that YAML 1.1 reads as something else: 010
// as 8 and 22:22 as 1342 anywhere, and 1.10 as 1.1 and yes as True where text is wanted.
func changedScalars(p *pass) {
	if p.doc.JSON {
		return
	}
	for _, parameter := range p.Template.Parameters.All {
		p.changedInParameter(parameter)
	}
	for _, r := range p.Template.Resources.All {
		if t := p.typeOf(r.Name); t != nil && r.Properties != nil {
			p.changedInProperty(r.Properties.Node, r.Properties.Place, &catalog.Schema{Keys: t.Properties})
		}
	}
	for _, call := range p.calls {
		if call.Function.Role == functions.Substitutes {
			p.changedInParams(call)
		}
	}
	p.changedAnywhere(p.doc.Root, p.top())
}

func (p *pass) changedInParams(call *functions.Expr) {
	_, params := call.Replacement()
	if params == nil || params.Form == functions.Call {
		return
	}
	for _, entry := range params.Node.Entries() {
		if p.changedText(entry.Value) != "" {
			p.checkText(entry.Value, params.Place.Key(entry.Name))
		}
	}
}

func (p *pass) changedInParameter(parameter *template.Parameter) {
	node, place := p.defaultOf(parameter)
	if node != nil && (parameter.Type == value.StringParameter || parameter.Type == value.ListParameter) {
		p.checkText(node, place)
		for i, item := range node.Items() {
			p.checkText(item, place.Item(i))
		}
	}
	for _, c := range parameter.Constraints {
		if c.Kind == value.AllowedValues && parameter.Type == value.StringParameter {
			for i, item := range p.doc.Node(c.Place.Path).Items() {
				p.checkText(item, c.Place.Item(i))
			}
		}
	}
}

func (p *pass) changedInProperty(node *syntax.Node, place syntax.Place, schema *catalog.Schema) {
	if schema.Type == value.StringProperty && !node.Is(syntax.Float) { // a float is refused, as an error
		p.checkText(node, place)
	}
	for _, entry := range node.Entries() {
		if inner := schema.Keys[entry.Name]; inner != nil && !entry.Value.Is(syntax.String) {
			p.changedInProperty(entry.Value, place.Key(entry.Name), inner)
		}
	}
	for i, item := range node.Items() {
		if schema.Item != nil {
			p.changedInProperty(item, place.Item(i), schema.Item)
		}
	}
}

func (f *file) changedSettings(*environment.File) {
	for _, section := range []string{environment.ParametersKey, environment.DefaultsKey} {
		f.changedAnywhere(f.doc.Root.Get(section), f.top().Key(section))
	}
}

// changedAnywhere finds the changes that are wrong whatever type is wanted.
func (f *file) changedAnywhere(node *syntax.Node, place syntax.Place) {
	syntax.Walk(node, place, func(c *syntax.Visit) bool {
		for _, entry := range c.Node.Entries() {
			if f.changedText(entry.Key) != "" {
				f.checkText(entry.Key, c.Place().Key(entry.Name).AsKey())
			}
		}
		if !c.Node.Is(syntax.Int) && !c.Node.Is(syntax.Float) || f.changedText(c.Node) == "" {
			return true
		}
		written, key := strings.TrimLeft(f.doc.Source(c.Node.Span), "+-"), strings.ToLower(c.Key())
		octal := c.Node.Is(syntax.Int) && len(written) > 1 && written[0] == '0' && syntax.IsDigit(written[1]) && strings.TrimLeft(written, "0") != strings.TrimLeft(c.Node.Text, "-0")
		// A file mode is octal on purpose.
		isMode := strings.Contains(key, "mode") || strings.Contains(key, "perm") || strings.Contains(key, "mask")
		isVersion := c.Node.Is(syntax.Float) && strings.Contains(key, "version")
		if octal && !isMode || strings.Contains(written, ":") || isVersion {
			f.checkText(c.Node, c.Place())
		}
		return true
	})
}

// changedText returns the text that Heat makes of a plain scalar, or "" if that is
// what it shows. True for true is the usual way to write it, and does not count.
func (f *file) changedText(node *syntax.Node) string {
	if node.Style != syntax.Plain || node.Kind != syntax.Bool && node.Kind != syntax.Int && node.Kind != syntax.Float {
		return ""
	}
	written := f.doc.Source(node.Span)
	if written == node.Text && !node.Is(syntax.Float) || strings.ContainsAny(written, "!&") {
		return ""
	}
	if text, _ := value.Text(value.FromNode(node)); !strings.EqualFold(text, written) {
		return text
	}
	return ""
}

// checkText reports a scalar that changes on its way to becoming text.
func (f *file) checkText(node *syntax.Node, place syntax.Place) {
	text := f.changedText(node)
	if text == "" {
		return
	}
	written, as := f.doc.Source(node.Span), "a number"
	switch {
	case node.Is(syntax.Bool):
		as = "a boolean"
	case strings.Contains(written, ":"):
		as = "a base-60 number"
	case node.Is(syntax.Int) && len(written) > 1 && written[0] == '0' && syntax.IsDigit(written[1]):
		as = "an octal number"
	}
	if place.Part == syntax.OnKey {
		text = place.Path.Step.Key
	}
	finding := diag.New(codeChangedScalar, place, "YAML reads %s", diag.Detail{
		Of:      value.FromNode(node).Written(place),
		Shown:   written + " as " + as + ", so it becomes " + text,
		Instead: "this as " + as + ", which changes it",
	}).Advising("quote it to keep it as written")
	f.report(node, finding.Repairing(diag.Repair{Action: diag.Quote}))
}
