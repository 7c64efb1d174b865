package functions

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// call is one check of a call as it is written, or one application of its function.
type call struct {
	*Expr
	// scope is nil while parsing, when findings go to the expression's Problems.
	scope Scope
	stage Stage
	// failed makes the result a failed unknown, whatever the function returns.
	failed bool
	gaveUp bool
	// spent is the work that the scope has been told of.
	spent float64
	// again says that the function has seen this argument, but for one alternative.
	again bool
}

func (c *call) report(d diag.Diagnostic) {
	if c.scope == nil {
		c.Problems = append(c.Problems, Problem{c.stage, d})
	} else {
		c.scope.Report(Problem{c.stage, d})
	}
}

// fail reports a mistake, and returns a value for the function to give back.
func (c *call) fail(d diag.Diagnostic) value.Value {
	c.report(d)
	c.failed = true
	return value.NewFailed()
}

// about returns a finding on an operand. Its message starts with the function's name.
func (c *call) about(v value.Value, format string, args ...any) diag.Diagnostic {
	return c.at(v.Place(c.Place), format, args...).Blaming(v)
}

// aboutKey returns a finding on a key of a map.
func (c *call) aboutKey(m value.Value, key, format string, args ...any) diag.Diagnostic {
	d := c.about(m, format, args...)
	switch origin := m.Origin(); {
	case origin.IsRead():
		return d.BlamingKey(m.Field(key))
	case m.Origin().IsWritten():
		d.Place, d.Blame = origin.Place.Key(key).AsKey(), diag.Blame{}
	}
	return d
}

func (c *call) at(place syntax.Place, format string, args ...any) diag.Diagnostic {
	return diag.New(diag.BadArguments, place, "%s %s", c.Function.Name, diag.Textf(format, args...))
}

// need reports whether v may have one of kinds, and otherwise fails the call.
// What completes "list_join needs ...".
func (c *call) need(v value.Value, kinds value.Kind, what string) bool {
	return c.demand(v, requirement{kinds: kinds, what: what})
}

// requirement is what a function asks of an operand.
type requirement struct {
	kinds value.Kind
	what  string
	// orFalsy lets through a falsy value of any kind.
	orFalsy bool
	// later are the kinds that the function takes from its widened version on.
	later value.Kind
}

func (r requirement) refuses(v value.Value) bool {
	return !v.MayBe(r.kinds) && (!r.orFalsy || v.Truth() == value.Yes)
}

func (c *call) demand(v value.Value, r requirement) bool {
	if v.Marks()&value.Failed != 0 {
		return true
	}
	if isOpen(v) && slices.ContainsFunc(v.Alternatives(), func(alternative value.Value) bool { return !c.demand(alternative, r) }) {
		return false
	}
	if r.refuses(v) {
		d := c.about(v, "needs %s, not %s", r.what, describe(v)).BlamingKind(v)
		if v.Possible()&^r.later == 0 {
			d = raising(d, c.Function.widened)
		}
		c.fail(d)
		return false
	}
	if declared := v.Declared() &^ value.Null; declared != 0 && declared&r.kinds == 0 && !c.again {
		c.report(c.about(v, "needs %s, but this attribute is known as %s", r.what, declared.Phrase()).Doubting(diag.Because("Heat does not enforce an attribute's type")))
	}
	return true
}

// needEach is demand for every item of a list.
func (c *call) needEach(list value.Value, r requirement) bool {
	for _, item := range list.Items() {
		if !c.demand(item, r) {
			return false
		}
	}
	return true
}

// needLength reports whether a list may have from least to most items.
func (c *call) needLength(list value.Value, least, most int) bool {
	if !c.need(list, value.List, "a list of the form "+c.form()) {
		return false
	}
	if !list.IsUnknown() && (list.Len() < least || list.Len() > most) {
		c.fail(c.about(list, "takes %s, not %s", c.form(), sizeOf(list, "item")))
	}
	return !c.failed
}

// form is the signature without the name.
func (c *call) form() string { return c.Function.Signature[len(c.Function.Name)+len(": "):] }

// raising returns d with the advice to use a later version, if there is one.
func raising(d diag.Diagnostic, date string) diag.Diagnostic {
	if date == "" {
		return d
	}
	d = d.Advising("that needs template version %s or later", date)
	d.Blame = diag.Blame{}
	return d.Repairing(diag.Repair{Action: diag.RaiseVersion, Text: date})
}

// describe names a value by its kind, and by its content where that helps.
func describe(v value.Value) diag.Text {
	switch {
	case v.Is(value.Null):
		return diag.Textf("null")
	case v.IsUnknown() || v.Is(value.List|value.Map) || isHidden(v):
		return diag.Textf("%s", v.Possible().Phrase())
	case v.Is(value.Number):
		return diag.Textf("the number %s", v)
	default:
		return diag.Textf("the %s %s", v.Kind(), v)
	}
}

// sizeOf gives a collection's length for a message.
func sizeOf(v value.Value, noun string) diag.Detail {
	length := value.NewInt(int64(v.Len())).From(v.Origin()).Marked(v.Marks())
	return diag.Detail{Of: length, Shown: wording.Count(v.Len(), noun), Instead: "a hidden number of " + noun + "s"}
}

func isHidden(v value.Value) bool { return v.Marks()&value.Hidden != 0 }

// keyOf returns a key of m as a value, which is hidden if m is.
func keyOf(m value.Value, key string) value.Value {
	return value.NewString(key).Marked(m.Marks()).From(m.Origin())
}

// suggesting returns d with the near miss for a name, unless that gives a hidden one away.
func suggesting(d diag.Diagnostic, name value.Value, candidates []string) diag.Diagnostic {
	if isHidden(name) {
		return d
	}
	return d.Offering(name.Str(), candidates)
}
