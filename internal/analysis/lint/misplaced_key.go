package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// MisplacedKey is a code that fixes go by.
var MisplacedKey = diag.Define("misplaced-key", diag.Warning,
	"A section or key has slipped into a description, or out of a str_replace text, and Heat does not use it.")

func init() { register(rule{template: misplacedKeys}) }

// misplacedKeys finds sections and keys that wrong indentation has made a part of
// a description, which may be of any type.
func misplacedKeys(p *pass) {
	t := p.Template
	p.inDescription(p.doc.Root, p.top(), t.Dialect.TopKeys)
	p.inDescriptionText()
	for _, parameter := range t.Parameters.All {
		p.inDescription(parameter.Node, parameter.Place, t.Dialect.ParameterKeys)
	}
	for _, output := range t.Outputs.All {
		p.inDescription(output.Node, output.Place, t.Dialect.OutputKeys)
	}
}

func (p *pass) inDescription(owner *syntax.Node, place syntax.Place, keys template.Keys) {
	name := keys.Name(template.RoleDescription)
	description := owner.Get(name)
	for _, entry := range description.Entries() {
		if keys.Find(entry.Name) != nil && owner.Get(entry.Name) == nil {
			p.reportMisplaced(description, entry.Name, place.Key(name).Key(entry.Name).AsKey())
			return
		}
	}
}

// inDescriptionText looks for a whole section inside the template's block of text.
func (p *pass) inDescriptionText() {
	d := p.Template.Dialect
	description := p.doc.Root.Get(d.Description)
	if !description.Is(syntax.String) || p.doc.Root.Get(d.Resources) != nil || p.doc.Root.Get(d.Outputs) != nil {
		return
	}
	offset := description.Span.Start
	for line := range strings.Lines(p.doc.Source(description.Span)) {
		if strings.TrimSpace(line) == d.Resources+":" {
			start := offset + strings.Index(line, d.Resources)
			place := p.top().Key(d.Description)
			place.Part, place.Span = syntax.AtOffsets, syntax.Span{Start: start, End: start + len(d.Resources)}
			p.reportMisplaced(description, d.Resources, place)
			return
		}
		offset += len(line)
	}
}

func (p *pass) reportMisplaced(description *syntax.Node, key string, place syntax.Place) {
	p.report(description, diag.New(MisplacedKey, place, "%q is a part of the description, so Heat does not read it; unindent it", key))
	p.mention(description)
}
