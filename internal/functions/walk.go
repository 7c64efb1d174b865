package functions

import (
	"slices"

	"heat-ls/internal/syntax"
)

// Walk visits e and, wherever visit returns true, the parts below. It enters
// every branch, and no constant.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e != nil && visit(e) {
		for _, part := range e.Parts {
			part.Walk(visit)
		}
	}
}

// Key returns what is written under a key, or nil. A call's argument stands
// under the function's name. Like Item and Find it enters constants, and e may be nil.
func (e *Expr) Key(name string) *Expr {
	if e == nil {
		return nil
	}
	return e.part(slices.IndexFunc(e.Node.Entries(), func(entry syntax.Entry) bool { return entry.Name == name }))
}

// Item returns what is written at an index of a list, or nil.
func (e *Expr) Item(index int) *Expr {
	if e == nil || index >= len(e.Node.Items()) {
		return nil
	}
	return e.part(index)
}

// Find returns what is written at a path from the document's root, or nil if
// that is not e or a part of it.
func (e *Expr) Find(path *syntax.Path) *Expr {
	if e == nil || !path.Within(e.Place.Path) {
		return nil
	}
	for _, step := range path.Steps()[e.Place.Path.Len():] {
		if step.IsIndex() {
			e = e.Item(step.Index)
		} else {
			e = e.Key(step.Key)
		}
	}
	return e
}

func (e *Expr) part(i int) *Expr {
	if i < 0 {
		return nil
	}
	if e.Form != Constant {
		return e.Parts[i]
	}
	step, child := e.Node.Child(i)
	place := e.Place.Child(step)
	if e.Value.IsUnknown() {
		return e.language.constant(child, place)
	}
	return &Expr{Node: child, content: &content{Place: place, Value: e.Value.Index(i), language: e.language}}
}

func (e *Expr) isList() bool { return e.Node.Kind == syntax.List }

func (e *Expr) isMap() bool { return e.Node.Kind == syntax.Map && e.Form != Call }

// unreadable reports whether a syntax error has taken some of e's own text.
func (e *Expr) unreadable() bool { return e.Node.Partial || e.Node.Kind == syntax.Broken }

// namePlace is where a call's function is named.
func (e *Expr) namePlace() syntax.Place { return e.Parts[0].Place.AsKey() }
