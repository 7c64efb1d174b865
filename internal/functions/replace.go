package functions

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// replaceRules are the ways in which the members of the str_replace family differ.
type replaceRules struct {
	// values is what may be inserted.
	values requirement
	// strict refuses a key that matches nothing, and filled an empty value.
	strict, filled bool
}

var (
	scalarValues = requirement{
		kinds: value.Any &^ (value.List | value.Map), later: value.List | value.Map,
		what: "strings, numbers or booleans to insert",
	}
	anyValues = requirement{kinds: value.Any}
)

func strReplace(date string) *Function {
	const name, summary = "str_replace", "Replaces each key of params in a string with its value, longest keys first."
	if date >= liberty {
		return replaceRules{values: anyValues}.function(name, summary)
	}
	f := replaceRules{values: scalarValues}.function(name, summary)
	f.widened = liberty
	return f
}

var strReplaceStrict = replaceRules{values: anyValues, strict: true}.function("str_replace_strict",
	"Works like str_replace, but fails if a key of params is not in the string.")

func strReplaceVeryStrict() *Function {
	values := requirement{kinds: value.Any &^ value.Null, what: "values that are not empty"}
	return replaceRules{values: values, strict: true, filled: true}.function("str_replace_vstrict",
		"Works like str_replace_strict, and also fails if a value is null or empty.")
}

const paramsWanted = "a map of placeholders and their values"

func (r replaceRules) function(name, summary string) *Function {
	return &Function{
		Name: name, Role: Substitutes, Summary: summary,
		Signature: name + ": {template, params}", Snippet: "{template: ${1:text}, params: {${2:key}: ${3:value}}}",
		Arguments: []Argument{
			{"template", "The string with placeholders in it."},
			{"params", "A map from each placeholder to the value that replaces it."},
		},
		Keys: []string{"template", "params"},
		shape: func(c *call, arg *Expr) {
			if c.writtenMap(arg, false, "template", "params") {
				c.need(sketch(arg.Key("params")), value.Map, paramsWanted)
			}
		},
		gather: gatherKeys("template", "params"), apply: r.apply, pieces: replacedPieces,
	}
}

func cfnReplace() *Function {
	f := strReplace(icehouse).Renamed("Fn::Replace")
	f.Signature, f.Snippet = "Fn::Replace: [params, template]", "[{${1:key}: ${2:value}}, ${3:text}]"
	f.Arguments, f.Keys, f.gather = []Argument{f.Arguments[1], f.Arguments[0]}, nil, gatherSlots
	f.shape = func(c *call, arg *Expr) {
		if c.writtenList(arg, 2, 2) {
			c.need(sketch(arg.Item(0)), value.Map, paramsWanted)
		}
	}
	return f
}

func (r replaceRules) apply(c *call, arg value.Value) value.Value {
	template, params := replaceOperands(arg)
	unknown := value.NewUnknown(value.String)
	if !c.need(template, value.String, "a string as its template") || !c.need(params, value.Map, paramsWanted) {
		return unknown
	}
	r.checkParams(c, template, params)
	if c.failed || template.IsUnknown() || params.IsUnknown() {
		return unknown
	}
	text, keys := template.Str(), params.Keys()
	matches, uses := FindPlaceholders(text, keys)
	inserted := make([]string, len(keys))
	known, size := true, len(text)
	for i, key := range keys {
		switch v := params.Index(i); {
		case uses[i] == 0 && r.strict:
			c.fail(c.unusedKey(params, key, "does not find %s in its template", keyOf(params, key)))
		case uses[i] == 0:
		case !v.Known():
			known = false
		case size <= 2*MaxValueSize:
			inserted[i] = InsertedText(v)
			size += uses[i] * (len(inserted[i]) - len(key))
		}
	}
	if c.failed || !known || !c.within(sizeLimit, size) {
		return unknown
	}
	result, from := make([]byte, 0, size), 0
	for _, m := range matches {
		result = append(append(result, text[from:m.Start]...), inserted[m.Key]...)
		from = m.Start + len(keys[m.Key])
	}
	return value.NewString(string(append(result, text[from:]...)))
}

func (r replaceRules) checkParams(c *call, template, params value.Value) {
	for key, v := range params.Entries() {
		switch {
		case key == "":
			c.fail(c.aboutKey(params, key, "cannot replace an empty placeholder"))
		case r.values.later != 0 && r.values.refuses(v) && template.Is(value.String) && !strings.Contains(template.Str(), key):
			// A later version would take the value, and drop it unseen.
			c.fail(c.unusedKey(params, key, "cannot insert %s, and %s replaces nothing in the text; remove it, or use it there", describe(v), keyOf(params, key)))
		case !c.demand(v, r.values):
		case r.filled && v.Is(value.String|value.List|value.Map) && v.Truth() == value.No:
			c.fail(c.about(v, "cannot put an empty value in place of %s", keyOf(params, key)))
		}
	}
}

// unusedKey is aboutKey for a key that the text lacks, with the cause where that shows.
func (c *call) unusedKey(params value.Value, key, format string, args ...any) diag.Diagnostic {
	d := c.aboutKey(params, key, format, args...)
	text, written := c.Replacement()
	if cause := SlippedOut(text, written, key); cause != "" {
		d.Message = diag.Textf("%s", cause)
	}
	return d
}

// Replaces reports whether f puts values in place of placeholders: it is repeat, or of the str_replace family.
func (f *Function) Replaces() bool { return f != nil && (f.Role == Substitutes || f.Name == "repeat") }

// Replacement returns the text and the map of placeholders of a call that Replaces. Either may be nil.
func (e *Expr) Replacement() (text, placeholders *Expr) {
	switch arg := e.Parts[0]; {
	case e.Function.Role != Substitutes:
		return arg.Key("template"), arg.Key("for_each")
	case arg.isList():
		return arg.Item(1), arg.Item(0)
	default:
		return arg.Key("template"), arg.Key("params")
	}
}

// replaceOperands is Replacement for an evaluated argument.
func replaceOperands(arg value.Value) (template, params value.Value) {
	if arg.Is(value.List) {
		return arg.Index(1), arg.Index(0)
	}
	return arg.Field("template"), arg.Field("params")
}
