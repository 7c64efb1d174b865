package meaning

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// Member is a resource, or a member of a group, as it is written.
type Member struct {
	// Resource is the template's resource that is, or holds, the member.
	Resource string
	// TypeName is as written, or else as computed.
	TypeName string
	// Group is nil for the resource itself.
	Group *Member

	file  *File
	given *syntax.Node
	// members are found once, since that may evaluate a call.
	members []*Member
}

// Member returns the template's resource of that name, or nil.
func (f *File) Member(resource string) *Member {
	r := f.Template.Resources.Get(resource)
	if r == nil {
		return nil
	}
	given := r.Node.Get(f.Template.Dialect.ResourceKeys.Name(template.RoleProperties))
	return &Member{Resource: resource, TypeName: r.Type.Text, file: f, given: given}
}

// Target returns what the member's type stands for in the template's first use.
// Snapshot.Callees lists the templates that it may be in any stack.
func (m *Member) Target() stack.Target { return m.file.Resolve(m.TypeName, m.Resource) }

// Type returns the member's type, or nil.
func (m *Member) Type() *catalog.Type { return m.Target().Schema }

// Template returns the template that the member nests, if its text may be shown. The member may be nil.
func (m *Member) Template() *template.Template {
	if m == nil {
		return nil
	}
	return m.file.Nested(m.Target())
}

// Nested returns the template that a target stands for, if its text may be shown.
func (f *File) Nested(target stack.Target) *template.Template {
	if target.File == "" || f.Snapshot.File(target.File).Outside {
		return nil
	}
	return f.Snapshot.File(target.File).Template()
}

func (m *Member) properties() catalog.Schemas {
	if typ := m.Type(); typ != nil {
		return typ.Properties
	}
	return nil
}

// nesting is the zero Nesting for a type that nests nothing.
func (m *Member) nesting() template.Nesting {
	if typ := m.Type(); typ != nil && template.NestingOf(typ.Name) != nil {
		return *template.NestingOf(typ.Name)
	}
	return template.Nesting{}
}

// Forwards reports whether the attributes of Members can be read as the member's own.
func (m *Member) Forwards() bool { return m.nesting().Forwards }

// IndexVariables lists the texts that the groups around a site replace by each member's number, innermost first.
func (s *Site) IndexVariables() (names []string) {
	const property = "index_var"
	for ; s != nil; s = s.Parent {
		if s.Owner == nil || s.Owner.Group == nil || s.Owner.Group.properties()[property] == nil {
			continue
		}
		name := s.Owner.Group.properties()[property].Default.Str()
		if given := s.Owner.Group.given.Get(property); given != nil {
			name = given.Text
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Members returns what a group, or a stack resource, nests.
func (m *Member) Members() []*Member {
	if m.members != nil {
		return m.members
	}
	add := func(name value.Value, given *syntax.Node) {
		if typeName := name.Str(); typeName != "" && name.Marks()&value.Hidden == 0 {
			m.members = append(m.members, &Member{Resource: m.Resource, TypeName: typeName, Group: m, file: m.file, given: given})
		}
	}
	n := m.nesting()
	types, given := n.Written(template.Part{Node: m.given})
	if names := m.file.evaluate(types.Node); n.Types == "" {
		add(names, given.Node)
	} else {
		for _, name := range names.Items() {
			add(name, given.Node)
		}
	}
	return m.members
}

// evaluate gives a node's value in the template's first use, or null.
func (f *File) evaluate(n *syntax.Node) value.Value {
	switch {
	case n == nil:
		return value.Value{}
	case n.Is(syntax.String) || f.Use() == nil:
		return value.FromNode(n)
	}
	v, _ := f.Use().Eval(f.Template.Dialect.Language.Parse(n, syntax.Place{File: f.Path}))
	return v
}

// Resolve says what a type name stands for, for the resource of that name. A name
// that only some other stack's registry has is taken from there.
func (f *File) Resolve(typeName, resource string) stack.Target {
	return f.targets.Get([2]string{typeName, resource}, func() stack.Target { return f.resolve(typeName, resource) })
}

func (f *File) resolve(typeName, resource string) stack.Target {
	if f.Template == nil || typeName == "" || f.Use() == nil {
		if t := f.Catalog().Type(typeName); t != nil {
			return stack.Target{Written: typeName, Type: t.Name, Schema: t}
		}
		return stack.Target{Written: typeName}
	}
	target := f.Use().Resolve(typeName, resource)
	if target.Schema != nil {
		return target
	}
	for _, entry := range f.Snapshot.Discovery().Registry().Named(typeName) {
		name := entry.Target
		if path, ok := f.Snapshot.TargetOf(entry); ok {
			name = path
		}
		if lent := f.Use().Resolve(name, resource); lent.Schema != nil {
			lent.Written, lent.Entries = typeName, append(lent.Entries[:0:0], entry)
			return lent
		}
	}
	return target
}

// Reading is where the steps of an attribute lead.
type Reading struct {
	// Of has the attribute. If it nests a template, the attribute is that one's output.
	Of *Member
	// Path is the attribute's name, and the keys below it.
	Path []string
	// Offset is where the last of Path starts in its word: after "resource.0.", say.
	Offset int
}

// Reading follows an Attribute through groups, with last as the text of this site.
func (s *Site) Reading(last string) (Reading, bool) {
	m := s.File.Member(s.Subject)
	if m == nil {
		return Reading{}, false
	}
	reading := m.read(append(slices.Clip(s.Steps), last))
	reading.Offset = len(last) - len(reading.Path[len(reading.Path)-1])
	return reading, true
}

func (m *Member) read(steps []string) Reading {
	members, name := m.Members(), steps[0]
	// into prefers the member that has the attribute.
	into := func(steps []string) Reading {
		return members[max(0, slices.IndexFunc(members, func(m *Member) bool { return m.HasAttribute(steps[0]) }))].read(steps)
	}
	position, isMember := strings.CutPrefix(name, template.MemberPrefix)
	_, attribute, named := strings.Cut(position, ".")
	switch {
	case len(members) == 0:
	case isMember && named:
		return into(append([]string{attribute}, steps[1:]...))
	case len(steps) > 1 && (isMember || slices.Contains(m.nesting().Gathers, name)):
		return into(steps[1:])
	case m.Forwards() && !m.HasAttribute(name) && slices.ContainsFunc(members, func(m *Member) bool { return m.HasAttribute(name) }):
		return into(steps)
	}
	return Reading{Of: m, Path: steps}
}

// HasAttribute reports whether the member's type declares an attribute.
func (m *Member) HasAttribute(attribute string) bool {
	return m.Type() != nil && m.Type().Attributes[attribute] != nil
}
