package workspace

import (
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

	var spans []syntax.Span
	var declarations *syntax.Node
	defaultKey := ""
	if s.isTemplate(path) {
		t := s.File(path).Template()
		declarations, defaultKey = t.Doc.Root.Get(t.Dialect.Parameters), t.Dialect.ParameterKeys.Name(template.RoleDefault)
	}
	var visit func(*syntax.Node)
	visit = func(node *syntax.Node) {
		for _, item := range node.Items {
			visit(item)
		}
		for _, entry := range node.Entries {
			secret := entry.Value
			if node == declarations {
				secret = secret.Get(defaultKey)
			}
			if hidden[entry.Name] && secret != nil && (node == declarations || !secret.Is(syntax.Map) || defaultKey == "") {
				spans = append(spans, secret.Span)
			} else {
				visit(entry.Value)
			}
		}
	}
	if root := s.Doc(path).Root; root != nil {
		visit(root)
	}
	return spans
}
