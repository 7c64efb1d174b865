package lint

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var codeNeverEqual = diag.Define("never-equal", diag.Warning,
	"A comparison is false whatever the parameters are.")

func init() { register(rule{template: neverEqual}) }

// parameterKinds are the kinds that compare equal to a value of each type.
var parameterKinds = map[value.ParameterType]value.Kind{
	value.StringParameter:  value.String,
	value.NumberParameter:  value.Number | value.Bool,
	value.BooleanParameter: value.Number | value.Bool,
	value.ListParameter:    value.List,
}

// neverEqual finds a parameter compared with something that it can never be. Heat
// converts neither side.
func neverEqual(p *pass) {
	for _, call := range p.calls {
		if call.Function.Role != functions.Compares && call.Function.Name != "contains" {
			continue
		}
		left, right := call.Parts[0].Item(0), call.Parts[0].Item(1)
		switch {
		case right == nil:
		case call.Function.Role == functions.Compares:
			if !p.compare(left, right) && !p.compare(right, left) && !p.compareName(left, right) {
				p.compareName(right, left)
			}
		default:
			for i := range right.Node.Items() {
				if p.compare(left, right.Item(i)) {
					break
				}
			}
		}
	}
}

// compare reports other if read gives a parameter that cannot equal it.
func (p *pass) compare(read, other *functions.Expr) bool {
	parameter := p.parameterRead(read)
	if parameter == nil || parameterKinds[parameter.Type] == 0 {
		return false
	}
	typeName := p.Template.Dialect.TypeName
	never := func(format string, args ...any) diag.Diagnostic {
		return diag.New(codeNeverEqual, other.Place, "this is never true: "+format, args...).Relating(parameter.TypePlace, "%q is declared here", parameter.Name)
	}
	kinds := parameterKinds[parameter.Type]
	var finding diag.Diagnostic
	switch second := p.parameterRead(other); {
	case second != nil && parameterKinds[second.Type] != 0 && parameterKinds[second.Type]&kinds == 0:
		finding = never("%q is a %s parameter, and %q a %s one", parameter.Name, typeName(parameter.Type), second.Name, typeName(second.Type))
	case other.Form != functions.Constant || !other.Value.Known():
		return false
	case !other.Value.Is(kinds):
		finding = never("%q is a %s parameter, and is compared with %s", parameter.Name, typeName(parameter.Type), other.Value.Kind().Phrase())
		// Quoting true would not help: an unquoted true reaches a string parameter as "True".
		if kinds == value.String && other.Value.Is(value.Number) {
			finding.Repair.Action = diag.Quote
		}
	case other.Node.Is(syntax.String):
		allowed := allowedTexts(parameter)
		if allowed == nil || slices.Contains(allowed, other.Node.Text) {
			return false
		}
		finding = never("%s is not an allowed value of %q", other.Value, parameter.Name)
		if !parameter.Hidden { // its value is among them
			finding = finding.Offering(other.Node.Text, allowed)
		}
	default:
		return false
	}
	p.report(other.Node, finding)
	return true
}

// compareName reports a parameter's bare name that is compared with another constant.
func (p *pass) compareName(name, other *functions.Expr) bool {
	text := name.Node.Text
	if !name.Node.Is(syntax.String) || p.Template.Parameters.Get(text) == nil || other.Form != functions.Constant || !other.Value.Known() || other.Node.Text == text {
		return false
	}
	p.report(name.Node, diag.New(codeNeverEqual, name.Place, "this is never true: %q is plain text here; read the parameter with %s", text, p.Template.Dialect.ParameterFunction))
	p.mentioned[text] = true
	return true
}

// allowedTexts lists the values that a string parameter is restricted to, or nil.
func allowedTexts(parameter *template.Parameter) []string {
	var texts []string
	for _, c := range parameter.Constraints {
		for _, allowed := range c.Allowed {
			text, _ := value.Text(allowed)
			texts = append(texts, text)
		}
	}
	return texts
}
