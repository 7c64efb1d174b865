package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// DeadPath is a code that fixes go by.
var DeadPath = diag.Define("dead-path", diag.Warning,
	"A path into an attribute or a parameter leads nowhere, and gives an empty value.")

func init() { register(rule{template: deadPaths, late: true}) }

// minSlipLength keeps short keys such as tcp and udp from being taken for each other.
const minSlipLength = 4

// deadPaths finds steps below a parameter or a known attribute that lead nowhere.
// Heat checks no step, and gives "" or null.
func deadPaths(p *pass) {
	for _, r := range p.references {
		if len(r.Path) == 0 || len(r.Call.Problems) > 0 {
			continue
		}
		switch r.Role {
		case functions.ReadsParameter:
			p.checkParameterPath(r)
			p.checkKnownValue(r, 0, `""`)
		case functions.ReadsAttribute:
			p.checkShape(r)
			p.checkKnownValue(r, 1, "null")
		}
	}
}

// checkShape follows a path through what the catalog records of an attribute.
func (p *pass) checkShape(r functions.Reference) {
	label := r.Path[0].Text
	shape := catalog.AttributeShape(p.typeName(r.Name), label)
	for i := 1; i < len(r.Path) && shape != nil && !p.isReported(codeUnreplacedIndex, r.Path[i]); i++ {
		step := r.Step(i)
		key, isKey := step.Node.Text, step.Node.Is(syntax.String)
		dead := func(why string) diag.Diagnostic {
			return diag.New(DeadPath, step.Place, "%s %s, so this gives null", label, why)
		}
		var finding diag.Diagnostic
		switch isMap := shape.Type == value.MapProperty; {
		case isKey && shape.Type == value.ListProperty:
			finding = dead(fmt.Sprintf("is a list and has no key %q", key))
			if _, numeric := value.ParseInt(key); numeric {
				finding = finding.Advising("write the index without quotes")
			} else {
				finding = finding.Advising("put an index before it")
			}
		case isKey && !isMap:
			finding = dead(fmt.Sprintf("is a single value and has no key %q", key))
		case isMap && step.Node.Is(syntax.Int):
			finding = dead("is a map and has no item "+key).Offering("", shape.Keys.Names())
		case isKey && shape.Keys != nil && shape.Keys[key] == nil:
			finding = dead(fmt.Sprintf("has no key %q", key)).Offering(key, shape.Keys.Names())
		case isKey && shape.CommonKeys[key] == nil && isSlip(key, shape.CommonKeys.Names()):
			finding = dead(fmt.Sprintf("has no key %q", key)).Suggesting(key, shape.CommonKeys.Names())
		case step.Form == functions.Constant:
			shape, label = shape.Below(key), label+"."+key
			continue
		default:
			shape, label = shape.Item, label+".*"
			continue
		}
		p.report(step.Node, finding)
		return
	}
}

// checkKnownValue follows a path, from its first step on, through a value that the stack
// itself makes. Optional keys are often read on purpose, so only a slip counts.
func (p *pass) checkKnownValue(r functions.Reference, first int, result string) {
	if first == len(r.Path) {
		return
	}
	v := p.start(r, first)
	if !lacksKey(v, r.Path[first:]) {
		return
	}
	for i := first; i < len(r.Path); i++ {
		step := r.Step(i)
		if step.Form != functions.Constant || v.IsUnknown() || v.Marks()&value.Hidden != 0 {
			return
		}
		key := step.Node.Text
		if v.Is(value.Map) && !slices.Contains(v.Keys(), key) && isSlip(key, v.Keys()) && p.givesNothing(r.Call) {
			finding := diag.New(DeadPath, step.Place, "this value of %q has no key %q, so this gives %s", r.Name, key, result).Suggesting(key, v.Keys())
			finding.About = v.Origin()
			p.report(step.Node, finding)
			return
		}
		v = functions.Follow(v, []value.Value{step.Value})
	}
}

// lacksKey is a quick test, which rules out nearly every path.
func lacksKey(v value.Value, steps []*syntax.Node) bool {
	for _, step := range steps {
		if v.Len() == 0 || step.Len() > 0 {
			return false
		}
		var found bool
		if v, found = v.From(nil).Get(step.Text); !found { // with an origin, each step would cost a new one
			return true
		}
	}
	return false
}

func (p *pass) givesNothing(e *functions.Expr) bool {
	v := p.valueOf(e)
	return v.Known() && v.Truth() == value.No
}

// start returns the value that a reference has reached before one of its steps.
func (p *pass) start(r functions.Reference, first int) value.Value {
	key := value.Mix(uint64(r.Role), value.HashText(r.Name))
	for _, step := range r.Path[:first] {
		key = value.Mix(key, step.Hash)
	}
	return p.starts.Get(key, func() value.Value { return p.valueOf(p.withoutSteps(r.Call, len(r.Path)-first)) })
}

// withoutSteps returns a call with the last n items of its list left off.
func (p *pass) withoutSteps(call *functions.Expr, n int) *functions.Expr {
	items := call.Node.Entries()[0].Value.Items()
	return p.Template.Dialect.Language.ParseWithItems(call.Node, items[:len(items)-n], call.Place)
}

// isSlip reports whether key is one edit from one of keys, as min_size is not from
// max_size, and is not just another of a series, as eth1 is beside eth0.
func isSlip(key string, keys []string) bool {
	withoutDigits := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }
	near := diag.NearMiss(key, keys)
	return len(near) >= minSlipLength && diag.Edits(strings.ToLower(key), strings.ToLower(near)) <= 1 && withoutDigits(near) != withoutDigits(key)
}

func (p *pass) checkParameterPath(r functions.Reference) {
	parameter := p.Template.Parameters.Get(r.Name)
	if parameter == nil || parameter.Type == "" || parameter.Type == value.JSONParameter {
		return
	}
	step := r.Step(0)
	if step.Form != functions.Constant {
		return
	}
	_, numeric := value.ParseNumber(step.Node.Text)
	indexable := parameter.Type == value.StringParameter || parameter.Type == value.ListParameter

	if indexable && (numeric || !step.Node.Is(syntax.String) || p.isReported(codeUnreplacedIndex, step.Node)) {
		return
	}
	p.report(step.Node, diag.New(DeadPath, step.Place, `%q is a %s parameter and has no part %s, so this gives ""`,
		r.Name, p.Template.Dialect.TypeName(parameter.Type), step.Value).Relating(parameter.TypePlace, "%q is declared here", r.Name))
	p.mention(step.Node)
}
