package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// This file finds the edit behind a value that is known to change. A trace would end where
// the new value is written, which need not be what was edited: think of a condition that flips.

// editKey names an expression in one of the new version's stacks.
type editKey struct {
	stack *stack.Stack
	node  *syntax.Node
	name  string
}

func (v version) spot(place syntax.Place) Spot {
	if place.Part == syntax.AtOffsets {
		return Spot{File: place.File, Span: place.Span, Line: v.File(place.File).Lines().Number(place.Span.Start) + 1}
	}
	doc := v.Doc(place.File)
	span := doc.Range(place)
	return Spot{File: place.File, Span: span, Line: doc.Lines().Number(span.Start) + 1}
}

func (u *update) earlier(place syntax.Place) Spot {
	at := u.old.spot(place)
	at.Earlier = true
	return at
}

// once remembers a search. One that comes back to itself finds nothing there.
func (u *update) once(key editKey, search func() Spot) Spot {
	if _, done := u.edits[key]; !done {
		u.edits[key] = Spot{}
		u.edits[key] = search()
	}
	return u.edits[key]
}

func (u *update) editOfProperty(p *pair, name string) Spot {
	if at := u.searchProperty(p.old, p.new, name); at.File != "" {
		return at
	}
	return u.new.spot(p.new.Property(name).Place(p.new.Place))
}

// editOfKey is for a part of a definition. A member's stands in its group's properties.
func (u *update) editOfKey(p *pair, part func(*template.Resource) *functions.Expr) func() Spot {
	if p.step.Member {
		part = func(r *template.Resource) *functions.Expr { return r.Properties }
	}
	return func() Spot {
		return cmp.Or(u.search(p.old.Stack, p.new.Stack, part(p.old.Definition), part(p.new.Definition)), u.new.spot(p.new.Place))
	}
}

func (u *update) editOfType(p *pair) Spot {
	for i, entry := range p.new.Entries {
		if p.old.Written == p.new.Written && (i >= len(p.old.Entries) || p.old.Entries[i].Target != entry.Target) {
			return u.new.spot(entry.Place)
		}
	}
	switch {
	case p.old.Written == p.new.Written && len(p.old.Entries) > len(p.new.Entries):
		return u.earlier(p.old.Entries[len(p.new.Entries)].Place)
	case p.step.Member:
		return u.new.spot(p.new.Place)
	}
	return u.new.spot(p.new.Definition.Type.Place)
}

func (u *update) editOfCondition(old, new *stack.Node) Spot {
	return cmp.Or(u.searchCondition(old, new), u.new.spot(new.Place))
}

func (u *update) editOfParameter(old, new *stack.Stack, name string) Spot {
	return cmp.Or(u.searchParameter(old, new, name), u.new.spot(new.Template.Parameters.Get(name).Place.AsKey()))
}

func (u *update) searchCondition(old, new *stack.Node) Spot {
	return u.search(old.Stack, new.Stack, old.Definition.Condition, new.Definition.Condition)
}

// searchProperty looks at all the properties if one has no expression of its own, or an older name.
func (u *update) searchProperty(old, new *stack.Node, name string) Spot {
	before, after := writtenProperties(old), writtenProperties(new)
	if at := u.search(old.Stack, new.Stack, before.Key(name), after.Key(name)); at.File != "" {
		return at
	}
	if name == "description" && old.Definition.Description != new.Definition.Description {
		return u.new.spot(new.Definition.Place.Key(name))
	}
	return cmp.Or(u.search(old.Stack, new.Stack, before, after), u.search(old.Stack, new.Stack, old.Definition.Properties, new.Definition.Properties))
}

// writtenProperties may give nil.
func writtenProperties(n *stack.Node) *functions.Expr {
	if n.Position < 0 {
		return n.Definition.Properties
	}
	group := writtenProperties(n.Parent)
	switch nesting := template.NestingOf(n.Parent.Type); {
	case nesting.Definition != "":
		return group.Key(nesting.Definition).Key("properties")
	case nesting.Types != "":
		return group.Key(nesting.Properties)
	}
	return group
}

// search finds an edit in two versions of an expression, either of which may be nil, or else in what they read.
func (u *update) search(old, new *stack.Stack, before, after *functions.Expr) Spot {
	switch {
	case before == nil && after == nil:
		return Spot{}
	case after == nil:
		return u.earlier(before.Place.AsKey())
	case before == nil:
		return u.new.spot(after.Place.AsKey())
	}
	return u.once(editKey{stack: new, node: after.Node}, func() Spot {
		if at := u.compareText(before.Node, after.Node, before.Place, after.Place); at.File != "" {
			return at
		}
		earlier := functions.References(before)
		for _, reference := range functions.References(after) {
			same := func(r functions.Reference) bool {
				return r.Role == reference.Role && path.Base(r.Name) == path.Base(reference.Name)
			}
			if i := slices.IndexFunc(earlier, same); i >= 0 {
				if at := u.searchReference(old, new, earlier[i].Name, reference); at.File != "" {
					return at
				}
			}
		}
		return Spot{}
	})
}

func (u *update) searchReference(old, new *stack.Stack, oldName string, r functions.Reference) Spot {
	switch r.Role {
	case functions.ReadsFile:
		before, _ := u.old.Locate(old.Template.File, "", oldName)
		after, _ := u.new.Locate(new.Template.File, "", r.Name)
		if u.compare(old.Eval(r.Call), new.Eval(r.Call)).chance == never || u.old.File(before).Text == u.new.File(after).Text {
			return Spot{}
		}
		offset := syntax.CommonPrefix(u.old.File(before).Text, u.new.File(after).Text)
		return u.new.spot(syntax.Place{File: after, Part: syntax.AtOffsets, Span: syntax.Span{Start: offset, End: offset}})
	case functions.Chooses:
		if before, after := old.Template.Conditions.Get(r.Name), new.Template.Conditions.Get(r.Name); before != nil && after != nil {
			return u.search(old, new, before.Expr, after.Expr)
		}
	case functions.ReadsMapping:
		before, after := old.Template.Mappings.Place(syntax.Place{}), new.Template.Mappings.Place(syntax.Place{})
		if before.File != "" && after.File != "" {
			return u.comparePlaces(before.Key(r.Name), after.Key(r.Name))
		}
	}
	before, after := old.Node(r.Name), new.Node(r.Name)
	if r.Role == functions.ReadsParameter || r.Role == functions.ReadsEither && after == nil {
		return u.searchParameter(old, new, r.Name)
	}
	if before == nil || after == nil || r.Call == nil || u.compare(old.Eval(r.Call), new.Eval(r.Call)).chance == never {
		return Spot{}
	}
	var attributes []string
	for _, step := range r.Path {
		attributes = append(attributes, step.Text)
	}
	return u.searchAttribute(before, after, attributes)
}

// searchAttribute looks into a Value, a nested stack's outputs, or those of a group's first member.
func (u *update) searchAttribute(old, new *stack.Node, path []string) Spot {
	if before, after := old.Nested(), new.Nested(); before != nil && after != nil {
		for _, name := range append(path, template.ReferenceOutput) {
			if a, b := before.Template.Outputs.Get(name), after.Template.Outputs.Get(name); a != nil && b != nil {
				return cmp.Or(u.search(before, after, a.Value, b.Value), u.search(before, after, a.Condition, b.Condition))
			}
		}
	}
	if at := u.search(old.Stack, new.Stack, writtenProperties(old), writtenProperties(new)); at.File != "" || old.Member(0) == nil || new.Member(0) == nil {
		return at
	}
	return u.searchAttribute(old.Member(0), new.Member(0), path)
}

// searchParameter goes to the caller, an environment or the default. The declaration stands for the command line.
func (u *update) searchParameter(old, new *stack.Stack, name string) Spot {
	declared := new.Template.Parameters.Get(name)
	if declared == nil || old.Template.Parameters.Get(name) == nil {
		return Spot{}
	}
	return u.once(editKey{stack: new, name: name}, func() Spot {
		if d := u.compare(old.Parameter(name), new.Parameter(name)); d.chance == never || d.untold || d.from != nil && d.from.inBoth() {
			return Spot{}
		}
		if new.Parent != nil && old.Parent != nil && (old.Parent.Has(name) || new.Parent.Has(name) || new.Parent.File == "") {
			return u.searchProperty(old.Parent, new.Parent, name)
		}
		source := func(s *stack.Stack) syntax.Place {
			return s.Trace(diag.Diagnostic{Place: s.Template.Parameters.Get(name).Place.AsKey()}.Blaming(s.Given(name))).Place
		}
		switch before, after := source(old), source(new); {
		case before.Part == syntax.OnKey || after.Part == syntax.OnKey:
			return u.new.spot(after)
		case before.File != after.File && u.new.File(before.File).Exists() && u.comparePlaces(after, after).File == "":
			return u.earlier(before) // it no longer overrides the other
		default:
			return cmp.Or(u.comparePlaces(before, after), u.new.spot(declared.TypePlace))
		}
	})
}

func (u *update) comparePlaces(before, after syntax.Place) Spot {
	return u.compareText(u.old.Doc(before.File).Node(before.Path), u.new.Doc(after.File).Node(after.Path), before, after)
}

// compareText finds the first difference between two trees, either of which may be nil. A file counts
// by its last name, since a deployed stack has URLs.
func (u *update) compareText(old, new *syntax.Node, before, after syntax.Place) Spot {
	switch {
	case old == nil && new == nil, old != nil && new != nil && old.Hash == new.Hash:
		return Spot{}
	case new == nil:
		return u.earlier(before.AsKey())
	case old == nil:
		return u.new.spot(after.AsKey())
	case old.Kind != new.Kind:
		return u.new.spot(after)
	case new.Kind == syntax.Map:
		for _, entry := range slices.Concat(new.Entries(), old.Entries()) {
			if at := u.compareText(old.Get(entry.Name), new.Get(entry.Name), before.Key(entry.Name), after.Key(entry.Name)); at.File != "" {
				return at
			}
		}
	case new.Kind == syntax.List:
		for i := range max(old.Len(), new.Len()) {
			if at := u.compareText(itemAt(old, i), itemAt(new, i), before.Item(i), after.Item(i)); at.File != "" {
				return at
			}
		}
	case old.Text == new.Text, strings.HasPrefix(old.Text, "file://") && path.Base(old.Text) == path.Base(new.Text):
	case new.Kind == syntax.String && new.Text != "":
		offset := min(syntax.CommonPrefix(old.Text, new.Text), len(new.Text)-1)
		return u.new.spot(after.Inside(offset, offset+1))
	case value.Equal(value.FromNode(old), value.FromNode(new)) != value.Yes:
		return u.new.spot(after)
	}
	return Spot{}
}

func itemAt(list *syntax.Node, index int) *syntax.Node {
	if index >= list.Len() {
		return nil
	}
	return list.Items()[index]
}
