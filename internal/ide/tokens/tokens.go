// Package tokens classifies the words of a file by what they mean to Heat. A name
// that nothing defines gets no token, so a slip shows by its colour.
package tokens

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/placeholder"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Class is what a token is: an index of Classes.
type Class uint8

// The classes.
const (
	Keyword Class = iota
	Function
	Type
	Property
	Parameter
	Variable
	Constant
	Placeholder
)

// Classes are named as editors' themes know them.
var Classes = []string{"keyword", "function", "type", "property", "parameter", "variable", "enumMember", "macro"}

// Traits is a set, with a bit for each of TraitNames.
type Traits uint8

// The traits.
const (
	Declaration Traits = 1 << iota
	ReadOnly
	Deprecated
	BuiltIn
)

// TraitNames are named as editors' themes know them.
var TraitNames = []string{"declaration", "readonly", "deprecated", "defaultLibrary"}

// Token is a stretch of one line.
type Token struct {
	Span   syntax.Span
	Class  Class
	Traits Traits
}

// In returns the tokens that touch a part of a file, in order and without overlap.
func In(ctx context.Context, snapshot *workspace.Snapshot, path string, within syntax.Span) []Token {
	file := meaning.Open(ctx, snapshot, path)
	touches := func(span syntax.Span) bool { return span.Start < within.End && within.Start < span.End }
	var tokens []Token
	add := func(token Token) {
		if text := file.Doc.Source(token.Span); touches(token.Span) && text != "" && !strings.ContainsAny(text, "\r\n") {
			tokens = append(tokens, token)
		}
	}
	for word := range file.Words() {
		if ctx.Err() != nil {
			return nil
		}
		if !touches(word.Node.Span) || word.Node.Style == syntax.Alias {
			continue
		}
		if class, traits, ok := classify(word); ok {
			if word.Defines {
				traits |= Declaration
			}
			add(Token{word.Span(), class, traits})
		}
	}
	for _, span := range placeholder.Within(file) {
		add(Token{Span: span, Class: Placeholder})
	}
	// A repeated key is listed where it first stood.
	slices.SortStableFunc(tokens, func(a, b Token) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.CompactFunc(tokens, func(a, b Token) bool { return a.Span.Start < b.Span.End && b.Span.Start < a.Span.End })
}

func classify(w meaning.Word) (Class, Traits, bool) {
	site, t := w.Site, w.Site.File.Template
	switch w.Kind {
	case meaning.Keyword:
		return Keyword, 0, site.Parent.Keys.Find(w.Name) != nil
	case meaning.Argument:
		return Keyword, 0, slices.Contains(site.Call.Function.Keys, w.Name)
	case meaning.Function:
		return Function, BuiltIn | when(site.Parent.Function.Removed, Deprecated), true
	case meaning.Choice:
		return Constant, 0, w.IsAllowed()
	case meaning.ParameterType:
		return Type, BuiltIn, t.Dialect.ParameterTypes[w.Name] != ""
	case meaning.CustomConstraint:
		return Function, BuiltIn, site.File.Catalog().HasConstraint(w.Name)
	case meaning.Parameter:
		isPseudo := slices.Contains(t.Dialect.PseudoParameters, w.Name)
		return Parameter, when(isPseudo, BuiltIn), isPseudo || t.Parameters.Get(w.Name) != nil
	case meaning.Setting:
		return Parameter, 0, true
	case meaning.Resource:
		return Variable, 0, t.Resources.Get(w.Name) != nil
	case meaning.RegistryResource:
		return Variable, 0, true
	case meaning.Mapping:
		_, defined := t.Mappings.Get(w.Name)
		return Variable, ReadOnly, defined
	case meaning.Condition:
		return Constant, 0, t.Conditions.Get(w.Name) != nil
	case meaning.Output:
		return Property, ReadOnly, true
	case meaning.Attribute:
		return attribute(w)
	case meaning.Property:
		return Property, when(site.Schema != nil && site.Schema.Support.IsOld(), Deprecated), site.Schema != nil
	case meaning.Type:
		return resourceType(w)
	}
	return 0, 0, false
}

func attribute(w meaning.Word) (Class, Traits, bool) {
	reading, ok := w.Site.Reading(w.Name)
	if !ok || len(reading.Path) > 1 || reading.Of.Type() == nil {
		return 0, 0, false
	}
	a := reading.Of.Type().Attributes[reading.Path[0]]
	return Property, ReadOnly | when(a != nil && a.Support.IsOld(), Deprecated), a != nil
}

func resourceType(w meaning.Word) (Class, Traits, bool) {
	file := w.Site.File
	target := file.Resolve(w.Name, w.Site.Definition)
	if target.Schema == nil {
		return Type, 0, file.Template == nil || len(file.Snapshot.Discovery().Registry().Named(w.Name)) > 0
	}
	isOwn := target.Schema.Name == w.Name && !w.Defines
	return Type, when(isOwn, BuiltIn) | when(isOwn && target.Schema.Support.IsOld(), Deprecated), true
}

func when(holds bool, traits Traits) Traits {
	if holds {
		return traits
	}
	return 0
}
