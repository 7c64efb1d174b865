package workspace

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// Secrets lists where a file holds values for the hidden parameters of its stacks,
// so that an excerpt of it can leave them out.
func (s *Snapshot) Secrets(path string) []syntax.Span {
	hidden := map[string]bool{}
	addHidden := func(file string) {
		if s.isTemplate(file) {
			for _, parameter := range s.File(file).Template().Parameters.All {
				hidden[parameter.Name] = hidden[parameter.Name] || parameter.Hidden
			}
		}
	}
	addHidden(path)
	for _, g := range s.plan().reaching[path] {
		for file := range g.reach {
			addHidden(file)
		}
	}

	root := s.Doc(path).Root
	if root == nil {
		return nil
	}
	finder := &secretFinder{hidden: hidden}
	if !s.isTemplate(path) {
		finder.visit(root)
		return finder.spans
	}
	dialect := s.File(path).Template().Dialect
	finder.dialect = dialect
	for _, section := range root.Entries() {
		for _, definition := range section.Value.Entries() {
			if section.Name != dialect.Parameters || !hidden[definition.Name] {
				finder.visit(definition.Value)
			} else if secret := definition.Value.Get(dialect.ParameterKeys.Name(template.RoleDefault)); secret != nil {
				finder.spans = append(finder.spans, secret.Span)
			}
		}
	}
	return finder.spans
}

// secretFinder collects the values that are written under the name of a hidden parameter.
type secretFinder struct {
	hidden map[string]bool
	// dialect is nil in a file that has no functions.
	dialect *template.Dialect
	spans   []syntax.Span
}

func (f *secretFinder) visit(node *syntax.Node) {
	for _, item := range node.Items() {
		f.visit(item)
	}
	for _, entry := range node.Entries() {
		if f.hidden[entry.Name] && !f.isReference(entry.Value) {
			f.spans = append(f.spans, entry.Value.Span)
		} else {
			f.visit(entry.Value)
		}
	}
}

// isReference recognises a call that holds nothing but names.
func (f *secretFinder) isReference(node *syntax.Node) bool {
	d := f.dialect
	return d != nil && len(node.Entries()) == 1 && slices.Contains([]string{d.ParameterFunction, d.ResourceFunction, d.AttributeFunction}, node.Entries()[0].Name)
}
