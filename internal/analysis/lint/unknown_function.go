package lint

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

var codeUnknownFunction = diag.Rule{
	Code: "unknown-function", Severity: diag.Warning, Explains: true,
	Summary: "A map looks like a call, but this template version has no such function, so it is passed on as data.",
}.Define()

func init() { register(rule{template: unknownFunctions}) }

// unknownFunctions finds maps of one key that were meant as calls: the function is
// misspelt, too new, from the other format, or for conditions only.
func unknownFunctions(p *pass) {
	d := p.Template.Dialect
	names, nearest := d.Language.Values.Names(), memo.Map[string, string]{}
	nearMiss := func(key string) string { // data repeats its keys
		return nearest.Get(key, func() string { return diag.NearMiss(key, names) })
	}
	p.walkValues(func(c *syntax.Visit) bool {
		if len(c.Node.Entries()) != 1 || c.Node.Partial || d.Language.Values.Called(c.Node) != nil {
			return true
		}
		entry := c.Node.Entries()[0]
		reason, repair := p.whyNotCalled(entry, nearMiss)
		if reason == "" {
			return true
		}
		message := fmt.Sprintf("%s, so this map is passed on as data", reason)
		if repair.NearMiss != "" {
			message += fmt.Sprintf("; did you mean %q?", repair.NearMiss)
		}
		finding := diag.New(codeUnknownFunction, c.Place().Key(entry.Name).AsKey(), "%s", message)
		finding.Repair = repair
		p.report(entry.Key, finding)
		p.mention(c.Node)
		return d.Language.Conditions.Lookup(entry.Name) == nil // the operands are a part of the same mistake
	})
}

// whyNotCalled explains an entry that looks like a call, and gives "" for plain data.
func (p *pass) whyNotCalled(entry syntax.Entry, nearMiss func(string) string) (string, diag.Repair) {
	d, name := p.Template.Dialect, entry.Name
	if newer := d.Since(func(d *template.Dialect) bool { return d.Language.Values.Lookup(name) != nil }); newer != nil {
		switch {
		case !distinctive(name) && !p.fits(newer.Language, name, entry):
			return "", diag.Repair{}
		case newer.VersionKey != d.VersionKey:
			return fmt.Sprintf("%s needs %s: %s", name, newer.VersionKey, newer.Date), diag.Repair{}
		default:
			return fmt.Sprintf("%s needs template version %s or later", name, newer.Date), diag.Repair{Action: diag.RaiseVersion, Text: newer.Date}
		}
	}
	if f := d.Language.Conditions.Lookup(name); f != nil {
		if !p.looksLikeCondition(f, entry.Value) {
			return "", diag.Repair{}
		}
		return name + " is called only in a condition", diag.Repair{}
	}

	reason := fmt.Sprintf("%s has no function %q", d.Format, name)
	if meant := counterpart(d, name); meant != "" {
		return reason, diag.Repair{NearMiss: meant}
	}
	if meant := nearMiss(name); meant != "" {
		// A plain word near a plain name is data, unless it holds that function's own keys.
		telling := distinctive(meant) || strings.EqualFold(meant, name) || entry.Value.Is(syntax.Map) && len(d.Language.Values.Lookup(meant).Keys) > 0
		if telling && p.fits(d.Language, meant, entry) {
			return reason, diag.Repair{NearMiss: meant}
		}
	}
	if strings.HasPrefix(name, "Fn::") || distinctive(name) && functions.FirstHOT(name, false) != "" {
		return reason, diag.Repair{}
	}
	return "", diag.Repair{}
}

// distinctive reports whether a function's name is unlikely as a key of other data.
func distinctive(name string) bool { return strings.ContainsAny(name, "_:") || name == "yaql" }

// counterpart returns the dialect's own name for a function that reads a name in the other format.
func counterpart(d *template.Dialect, name string) string {
	for _, other := range template.Dialects() {
		switch {
		case other.Format == d.Format:
		case name == other.ParameterFunction:
			return d.ParameterFunction
		case name == other.ResourceFunction:
			return d.ResourceFunction
		case name == other.AttributeFunction:
			return d.AttributeFunction
		}
	}
	switch name {
	case "get_attribute":
		return d.AttributeFunction
	case "get_parameter", "Fn::Ref":
		return d.ParameterFunction
	}
	return ""
}

// fits reports whether the entry's value would be a good argument for a function.
func (p *pass) fits(language *functions.Language, function string, entry syntax.Entry) bool {
	entry.Name = function
	call := language.Parse(syntax.NewMap(entry), p.top())
	if call.Form != functions.Call || len(call.Problems) > 0 {
		return false
	}
	argument := entry.Value
	first := argument
	if len(argument.Items()) > 0 {
		first = argument.Items()[0]
	}
	switch t := p.Template; call.Function.Role {
	case functions.ReadsParameter, functions.ReadsResource, functions.ReadsEither, functions.ReadsAttribute:
		return t.Parameters.Get(first.Text) != nil || t.Resources.Get(first.Text) != nil || slices.Contains(t.Dialect.PseudoParameters, first.Text)
	case functions.ReadsFile:
		return strings.ContainsAny(argument.Text, "./")
	default:
		return argument.Is(syntax.List) || argument.Is(syntax.Map) && slices.ContainsFunc(call.Function.Keys, func(key string) bool { return argument.Get(key) != nil })
	}
}

// looksLikeCondition tells Heat's and, or, not and equals from the same words in
// other data, such as the rules of a composite alarm.
func (p *pass) looksLikeCondition(f *functions.Function, argument *syntax.Node) bool {
	conditions := p.Template.Dialect.Language.Conditions
	if f.Role == functions.Compares {
		return len(argument.Items()) == 2
	}
	isOperand := func(node *syntax.Node) bool {
		if inner := conditions.Called(node); inner != nil {
			return inner.Role != functions.JoinsConditions || p.looksLikeCondition(inner, node.Entries()[0].Value)
		}
		return node.Is(syntax.String) && p.Template.Conditions.Get(node.Text) != nil
	}
	return isOperand(argument) || slices.ContainsFunc(argument.Items(), isOperand)
}
