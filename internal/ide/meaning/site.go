package meaning

import (
	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata/cloudconfig"
)

// Shape is the kind of node that belongs at a site.
type Shape uint8

// The shapes.
const (
	AnyShape Shape = iota
	ScalarShape
	ListShape
	MapShape
)

// Site is the value at one path, and what is expected of it.
type Site struct {
	File   *File
	Parent *Site
	Path   *syntax.Path
	// Node is nil where nothing is written.
	Node  *syntax.Node
	Shape Shape

	// Keys are the fixed keys of the map here, and Role that of the key above it.
	Keys template.Keys
	Role template.Role
	// Choices are the words that may stand here.
	Choices []string
	// Section is the role of the template's section around the site, and Definition
	// the name of the parameter, resource or the like in it. Below a Setting,
	// Definition is the parameter's name.
	Section    template.Role
	Definition string
	// RootOnly says that a Setting here has to be a parameter of the root template.
	RootOnly bool

	// Owner is the resource or member whose Schema describes the value, which may
	// be nil. PropertyPath leaves out list indexes.
	Owner        *Member
	Schema       *catalog.Schema
	PropertyPath []string
	// Properties are the keys that the map here may have, by the type of PropertiesOf.
	Properties   catalog.Schemas
	PropertiesOf *Member
	// CloudKeys are the usual keys of the map here, in a cloud-config.
	CloudKeys []cloudconfig.Key

	// Functions are those that may be called here, and Function is the one that is.
	Functions   functions.Table
	Function    *functions.Function
	InCondition bool
	// Call is the nearest call around the site.
	Call *Site
	// Subject is the name that a call starts its path with, and Steps are those
	// between it and this site. One that is computed is "".
	Subject string
	Steps   []string

	keyNode            *syntax.Node
	keyKind, valueKind Kind
	defines            bool
	// enter describes a child.
	enter func(child *Site)
}

// Place returns the place of the value.
func (s *Site) Place() syntax.Place { return syntax.Place{File: s.File.Path, Path: s.Path} }

// Key returns the key that the value stands under. A list item has none, and gives Data.
func (s *Site) Key() Word {
	word := Word{Kind: s.keyKind, Defines: s.defines, OnKey: true, Node: s.keyNode, Site: s}
	if s.Path != nil {
		word.Name = s.Path.Step.Key
	}
	return word
}

// Value returns what a scalar here stands for.
func (s *Site) Value() Word {
	word := Word{Kind: s.valueKind, Node: s.Node, Site: s}
	if s.Node != nil {
		word.Name = s.Node.Text
	}
	return word
}

// Expr parses the value as an expression. It is nil where none is written or allowed.
func (s *Site) Expr() *functions.Expr {
	switch {
	case s.Functions == nil:
		return nil
	case s.InCondition:
		return s.File.Template.Dialect.Language.ParseCondition(s.Node, s.Place())
	}
	return s.File.Template.Dialect.Language.Parse(s.Node, s.Place())
}

// Entry returns the site under a key, which need not be written.
func (s *Site) Entry(name string) *Site { return s.Child(syntax.Step{Key: name, Index: -1}) }

// Item returns the site of a list's item, which need not be written.
func (s *Site) Item(index int) *Site { return s.Child(syntax.Step{Index: index}) }

// Child returns the site one step down, which need not be written.
func (s *Site) Child(step syntax.Step) *Site {
	switch {
	case step.IsIndex() && s.Node != nil && step.Index < len(s.Node.Items()):
		return s.child(step, nil, s.Node.Items()[step.Index])
	case !step.IsIndex():
		if entry := s.Node.Entry(step.Key); entry != nil {
			return s.child(step, entry.Key, entry.Value)
		}
	}
	return s.child(step, nil, nil)
}

func (s *Site) child(step syntax.Step, key, node *syntax.Node) *Site {
	child := &Site{
		File: s.File, Parent: s, Path: s.Path.Child(step), Node: node, keyNode: key,
		Section: s.Section, Definition: s.Definition, RootOnly: s.RootOnly, Call: s.Call,
	}
	switch {
	case s.Functions != nil:
		s.enterExpression(child)
	case s.enter != nil:
		s.enter(child)
	}
	return child
}

func (s *Site) walk(yield func(*Site) bool) bool {
	if !yield(s) {
		return false
	}
	if s.Node.Style == syntax.Alias {
		return true
	}
	for i, item := range s.Node.Items() {
		if !s.child(syntax.Step{Index: i}, nil, item).walk(yield) {
			return false
		}
	}
	for _, entry := range s.Node.Entries() {
		merged := entry.Key.Span.Start < s.Node.Span.Start
		if !merged && !s.child(syntax.Step{Key: entry.Name, Index: -1}, entry.Key, entry.Value).walk(yield) {
			return false
		}
	}
	return true
}

// name returns the key above the site.
func (s *Site) name() string { return s.Path.Step.Key }

func (s *Site) expectScalar(kind Kind) { s.Shape, s.valueKind = ScalarShape, kind }

func (s *Site) expectChoice(choices ...string) {
	s.expectScalar(Choice)
	s.Choices = choices
}

// expectFields makes the site a map with fixed keys, whose values describe explains.
func (s *Site) expectFields(keys template.Keys, describe func(*Site)) {
	s.Keys = keys
	s.expectMap(Keyword, func(child *Site) {
		if key := keys.Find(child.name()); key != nil {
			child.Role = key.Role
			describe(child)
		}
	})
}

func (s *Site) expectMap(key Kind, describe func(*Site)) {
	s.Shape = MapShape
	s.enter = func(child *Site) {
		if !child.Path.IsIndex() {
			child.keyKind = key
			describe(child)
		}
	}
}

func (s *Site) expectList(describe func(*Site)) {
	s.Shape = ListShape
	s.enter = func(child *Site) {
		if child.Path.IsIndex() {
			describe(child)
		}
	}
}

func (s *Site) expectListOf(kind Kind) {
	s.expectList(func(item *Site) { item.expectScalar(kind) })
}

// expectOneOrMore allows a scalar or a list of them.
func (s *Site) expectOneOrMore(describe func(*Site)) {
	s.expectList(describe)
	describe(s)
	s.Shape = AnyShape
}
