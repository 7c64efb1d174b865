// Package hover says what stands under the cursor, and what its value is.
package hover

import (
	"context"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/workspace"
)

// Hover is a description of some text.
type Hover struct {
	Span        syntax.Span
	Description describe.Description
}

type hoverer struct {
	ctx  context.Context
	file *meaning.File
}

// At returns the hover for a cursor, if there is anything to say.
func At(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) (Hover, bool) {
	if snapshot.File(path).Outside {
		return Hover{}, false
	}
	x := navigate.NewIndex(ctx, snapshot)
	if found, ok := placeholderAt(ctx, x, path, offset); ok {
		return found, true
	}
	if found, ok := cloudKeyInText(x.File(path), offset); ok {
		return found, true
	}
	word, ok := x.File(path).TypedWordAt(offset)
	if !ok {
		return Hover{}, false
	}
	h := &hoverer{ctx, word.Site.File}
	if found, ok := indexVariable(word, offset); ok {
		return found, true
	}
	d := cloudName(word).Then(h.word(word))
	return Hover{word.Span(), d}, len(d) > 0
}

// indexVariable describes the text that a group replaces by each member's number.
func indexVariable(w meaning.Word, offset int) (Hover, bool) {
	if w.OnKey || w.Kind != meaning.Data {
		return Hover{}, false
	}
	for _, name := range w.Site.IndexVariables() {
		start, end := max(w.Span().Start, offset-len(name)+1), min(w.Span().End, offset+len(name))
		if i := strings.Index(w.Site.File.Doc.Text[min(start, end):end], name); i >= 0 {
			d := describe.Heading(name, describe.Text("placeholder")).Prose("The group puts each member's number here, counting from 0.")
			return Hover{syntax.Span{Start: start + i, End: start + i + len(name)}, d}, true
		}
	}
	return Hover{}, false
}

func (h *hoverer) word(w meaning.Word) describe.Description {
	switch w.Kind {
	case meaning.Setting:
		return h.setting(w)
	case meaning.RegistryResource:
		return registryResource(w.Name)
	case meaning.FileName:
		return h.fileName(w)
	case meaning.Function:
		return h.expression(w.Site.Parent).Then(describe.Word(w))
	case meaning.Type:
		if h.file.Kind == files.Environment {
			return h.registryEntry(w)
		}
	}
	d := describe.Word(w)
	if w.Kind == meaning.Property && len(d) > 0 {
		d = d.Footer(describe.Code(w.Site.Path.String()))
	}
	if h.file.Template == nil {
		return d
	}
	if w.Defines && h.file.Doc != h.file.Snapshot.Doc(h.file.Path) {
		return d // the definition is only in the repaired text, so it has no value yet
	}
	return d.Then(h.valueOf(w, len(d) > 0))
}

// valueOf describes the value that a word of a template names or stands above.
func (h *hoverer) valueOf(w meaning.Word, defined bool) describe.Description {
	t := h.file.Template
	switch {
	case w.Kind == meaning.Parameter && t.Parameters.Get(w.Name) != nil:
		return h.parameter(h.file.Uses(), w.Name)
	case w.Kind == meaning.Condition && defined:
		return h.values(outcome.Condition(h.file, w.Name))
	case w.Kind == meaning.Resource && defined:
		return h.resource(t.Resources.Get(w.Name))
	case w.Kind == meaning.Output && defined:
		return h.output(t.Outputs.Get(w.Name))
	case w.Kind == meaning.Attribute || w.Kind == meaning.ParameterKey:
		return h.step(w.Site, defined)
	case w.Kind == meaning.MappingKey:
		return h.expression(w.Site.Call)
	case w.OnKey && !isContainer(w.Site) || w.Node.Style == syntax.Alias || isChanged(w):
		return h.expression(w.Site)
	}
	return nil
}

// isContainer recognises a written map of properties, which have hovers of their own.
func isContainer(site *meaning.Site) bool {
	return site.Role == template.RoleProperties && site.Function == nil
}

// isChanged recognises a scalar that YAML does not read as it looks: yes, 010, 22:22.
func isChanged(w meaning.Word) bool {
	return !w.OnKey && (w.Node.Kind == syntax.Bool || w.Node.Kind == syntax.Int) &&
		!strings.EqualFold(w.Site.File.Doc.Source(w.Node.Span), w.Node.Text)
}

// expression describes the value at a site, unless it is there for all to see.
func (h *hoverer) expression(site *meaning.Site) describe.Description {
	expr := site.Expr()
	switch {
	case expr == nil:
		return nil
	case site.Value().Kind == meaning.Condition:
		return h.values(outcome.Decision(h.file, expr))
	case expr.Form == functions.Constant && expr.Node.Style != syntax.Alias && !isChanged(site.Value()):
		return nil
	}
	return h.values(outcome.Expr(h.file, expr))
}

// step describes what a path into a parameter or an attribute has reached at a site.
func (h *hoverer) step(site *meaning.Site, described bool) describe.Description {
	if !site.Path.IsIndex() || site.Parent.Parent != site.Call {
		return nil
	}
	steps := site.Parent.Node.Items()[:site.Path.Index+1]
	outcomes := outcome.Expr(h.file, h.file.Template.Dialect.Language.ParseWithItems(site.Call.Node, steps, site.Call.Place()))
	if described && len(outcomes) == 1 && outcome.IsBlank(outcomes[0].Value) {
		return nil
	}
	return h.values(outcomes)
}

// cloudName describes the image, flavor or the like that a word names.
func cloudName(w meaning.Word) describe.Description {
	if w.OnKey || w.Kind != meaning.Data {
		return nil
	}
	if kind, inventories := w.Site.CloudName(); kind != nil {
		return describe.CloudName(kind, w.Name, inventories)
	}
	return nil
}
