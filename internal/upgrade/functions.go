package upgrade

import (
	"cmp"
	"slices"
	"strconv"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// findCalls finds the calls of functions that a later version removes, where the
// template's own version has what takes their place.
func findCalls(f *file) []*Rewrite {
	if f.Template == nil {
		return nil
	}
	newest := f.versions()[0]
	return f.each(func(site *meaning.Site) *Rewrite {
		if isRemovedIn(newest, site) && (splitsText(site) == nil || offers(f.Template.Dialect, "str_split")) {
			return rewriteCall(site)
		}
		return nil
	})
}

func isRemovedIn(d *template.Dialect, site *meaning.Site) bool {
	if site.Function == nil {
		return false
	}
	later := d.Language.Values.Lookup(site.Function.Name)
	return later != nil && later.Removed
}

func offers(d *template.Dialect, function string) bool { return d.Language.Values.Offers(function) }

// splitsText returns the Fn::Split that a call is or selects from, or nil.
func splitsText(call *meaning.Site) *meaning.Site {
	if call.Function.Name == "Fn::Select" {
		call = argumentOf(call).Item(1)
	}
	if call.Function == nil || call.Function.Name != "Fn::Split" {
		return nil
	}
	return call
}

func argumentOf(call *meaning.Site) *meaning.Site { return call.Entry(call.Function.Name) }

func rewriteCall(call *meaning.Site) *Rewrite {
	name, arg := call.Function.Name, argumentOf(call)
	key := arg.Place().AsKey()
	to := func(successor string) *Rewrite { return newRewrite(key, "Change %s to %s", name, successor) }
	isPair := len(arg.Node.Items()) == 2
	switch {
	case name == "Ref" && referent(call) != "":
		return to(referent(call)).reword(key, referent(call))
	case name == "Fn::Join":
		return to("list_join").reword(key, "list_join")
	case name == "Fn::Split" && isPair:
		return to("str_split").reword(key, "str_split")
	case name == "Fn::Replace" && isPair:
		return to("str_replace").put(arg.Place(), func(copyOf copier) edit.Value {
			return edit.Map(edit.Field{Name: "template", Value: copyOf(arg.Path.Item(1))}, edit.Field{Name: "params", Value: copyOf(arg.Path.Item(0))})
		}).reword(key, "str_replace")
	case name == "Fn::ResourceFacade" && functions.FacadePart(arg.Node.Text) != "":
		return to("resource_facade").reword(arg.Place(), functions.FacadePart(arg.Node.Text)).reword(key, "resource_facade")
	case name == "Fn::Base64":
		return newRewrite(key, "Remove Fn::Base64, which encodes nothing").put(call.Place(), func(copyOf copier) edit.Value { return copyOf(arg.Path) })
	case name == "Fn::Select" && isPair:
		return rewriteSelect(call)
	}
	obstacle := cmp.Or(obstacles[name], "its arguments are not written out in their usual form")
	return newRewrite(key, "%s is removed from later versions", name).blocked("%s", obstacle)
}

// obstacles say why the calls of some functions are left.
var obstacles = map[string]string{
	"Fn::GetAZs":          "no function lists the zones; pass them in a parameter",
	"Fn::MemberListToMap": "no function takes its place; write the map out",
	"Ref":                 "it does not plainly name a resource or a parameter",
}

// referent returns the function that reads what a Ref names, or "".
func referent(call *meaning.Site) string {
	t, name := call.File.Template, argumentOf(call).Node
	switch {
	case !name.Is(syntax.String):
		return ""
	case t.Resources.Get(name.Text) != nil:
		return t.Dialect.ResourceFunction
	case t.Parameters.Get(name.Text) != nil || slices.Contains(t.Dialect.PseudoParameters, name.Text):
		return t.Dialect.ParameterFunction
	}
	return ""
}

// rewriteSelect moves the index of an Fn::Select into the call that it selects from.
func rewriteSelect(call *meaning.Site) *Rewrite {
	arg := argumentOf(call)
	index, from := arg.Item(0), arg.Item(1)
	r := newRewrite(arg.Place().AsKey(), "Change Fn::Select to a path")
	position, err := strconv.Atoi(index.Node.Text)
	isPosition := err == nil && position >= 0
	if from.Function == nil {
		chosen := from.Entry(index.Node.Text)
		if from.Node.Is(syntax.List) && isPosition {
			chosen = from.Item(position)
		}
		if index.Function != nil || chosen.Node == nil {
			return r.blocked("it selects from written values; put them in a json parameter's default, and read that with a path")
		}
		r.Title = "Change Fn::Select to the value that it selects"
		return r.put(call.Place(), func(copyOf copier) edit.Value { return copyOf(chosen.Path) })
	}

	kinds := selectableKinds(from)
	switch {
	case kinds == 0:
		return r.blocked("it may select from JSON text, which no path enters; use yaql, or pass a list or a map")
	case kinds&value.List != 0 && !isPosition && index.Function != nil && !readsParameter(from):
		return r.blocked("its index is computed, and a path takes no text for a position in a list")
	}
	r.do(call.File.Path, func(e *edit.Editor) error {
		next := edit.Copy(e.Doc(), e.Doc().Node(index.Path))
		if isPosition && (kinds == value.List || !index.Node.Is(syntax.String)) {
			next = edit.Literal(strconv.Itoa(position))
		}
		inner := e.Doc().Node(from.Path).Entries()[0] // which may have been rewritten
		path := from.Path.Key(inner.Name)
		if inner.Value.Is(syntax.List) {
			return e.Put(path.Item(inner.Value.Len()), next)
		}
		return e.Put(path, edit.List(edit.Copy(e.Doc(), inner.Value), next))
	})
	return r.put(call.Place(), func(copyOf copier) edit.Value { return copyOf(from.Path) })
}

func readsParameter(call *meaning.Site) bool {
	return call.Function.Role == functions.ReadsParameter || call.Function.Name == "Ref" && referent(call) == call.File.Template.Dialect.ParameterFunction
}

// selectableKinds says whether a call that takes a path gives a list or a map. It
// is 0 for any other call, and where the result may be text.
func selectableKinds(call *meaning.Site) value.Kind {
	arg := argumentOf(call).Node
	switch items := arg.Items(); {
	case call.Function.Name == "Fn::Split" || call.Function.Name == "str_split" && len(items) == 2:
		return value.List
	case readsParameter(call) && arg.Is(syntax.String):
		if p := call.File.Template.Parameters.Get(arg.Text); p != nil && p.Type == value.ListParameter {
			return value.List
		} else if p != nil && p.Type == value.JSONParameter {
			return value.List | value.Map
		}
	case call.Function.Role == functions.ReadsAttribute && len(items) >= 2:
		last := argumentOf(call).Item(len(items) - 1)
		if reading, ok := last.Reading(last.Node.Text); ok && reading.Of.Group == nil && reading.Of.Type() != nil {
			if shape := reading.Of.Type().AttributeAt(reading.Path); shape != nil && shape.Type != "" {
				return shape.Type.Kinds() & (value.List | value.Map)
			}
		}
	}
	return 0
}
