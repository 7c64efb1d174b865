package fix

import (
	"fmt"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// moveUnderProperties moves all the properties that stand beside a resource's type.
func (s subject) moveUnderProperties() []proposal {
	site := s.site()
	if site.Section != template.RoleResources || len(site.Path.Steps()) != 3 {
		return nil
	}
	resource := site.Parent
	properties := resource.Entry(resource.Keys.Name(template.RoleProperties))
	fits := func(name string) bool {
		return resource.Keys.Find(name) == nil && properties.Properties[name] != nil && properties.Node.Entry(name) == nil
	}
	if !fits(site.Key().Name) || properties.Function != nil {
		return nil
	}
	var names []string
	for _, entry := range resource.Node.Entries() {
		if fits(entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return []proposal{{title: fmt.Sprintf("Move %s under %q", diag.AllOf(wording.Quoted(names)), properties.Key().Name), make: func(c *change) {
		for _, name := range names {
			c.Put(properties.Entry(name).Place(), edit.Copy(s.file.Doc, resource.Node.Get(name)), resource.Keys.Names()...)
			c.Remove(resource.Entry(name).Place())
			c.carryComment(s.file.Doc, resource.Entry(name).Place(), properties.Entry(name).Place())
		}
		s.keepComments(c)
	}}}
}

// carryComment puts the comment beside a key of the old text beside its new place, if that has none.
func (c *change) carryComment(old *syntax.Document, from, to syntax.Place) {
	if c.Err != nil {
		return
	}
	comment, _ := commentBeside(old, from.Path)
	if present, end := commentBeside(c.Doc(to.File), to.Path); comment != "" && present == "" {
		c.In(to.File, func(e *edit.Editor) error { return e.Comment(edit.Insertion(end, comment)) })
	}
}

// commentBeside returns the comment on the line of a key, with the space before it, and where that line ends.
func commentBeside(doc *syntax.Document, path *syntax.Path) (comment string, end int) {
	entry := doc.Entry(path)
	start, end := entry.Value.Span.End, doc.Lines().Around(entry.Key.Span.Start).End
	if start > end {
		start = min(entry.Key.Span.End+len(":"), end)
	}
	if rest := doc.Text[start:end]; strings.HasPrefix(strings.TrimSpace(rest), "#") {
		return rest, end
	}
	return "", end
}

// keepComments refuses a change that loses a comment.
func (s subject) keepComments(c *change) {
	if strings.Count(c.Doc(s.file.Path).Text, "#") < strings.Count(s.file.Doc.Text, "#") {
		c.Err = errUnfit
	}
}

// putInList mends one item that is written in place of a list of them.
func (s subject) putInList() []proposal {
	site := s.site()
	if site.Schema == nil || site.Schema.Type != value.ListProperty || !site.Node.Is(syntax.Map) && !site.Node.Is(syntax.String) ||
		strings.Contains(site.Node.Text, ",") { // which is meant as several items
		return nil
	}
	return []proposal{{title: "Put it in a list", make: func(c *change) {
		c.Put(site.Place(), edit.List(edit.Copy(s.file.Doc, site.Node)))
		if s.keepComments(c); c.Err == nil && (s.persists(c) || len(s.newErrors(c)) > 0) {
			c.Err = errUnfit
		}
	}}}
}

// switchFunction reads a name with the function for what it names: get_resource for
// a resource, and get_param for a parameter.
func (s subject) switchFunction() []proposal {
	t, site := s.file.Template, s.site()
	if t == nil || site.Parent == nil {
		return nil
	}
	if site.Node.Is(syntax.Map) && len(site.Node.Entries()) == 1 {
		site = site.Entry(site.Node.Entries()[0].Name)
	}
	d, written := t.Dialect, site.Key().Name
	if !site.Node.Is(syntax.String) || written != d.ParameterFunction && written != d.ResourceFunction {
		return nil
	}
	function := d.ParameterFunction
	if t.Parameters.Get(site.Node.Text) == nil {
		function = d.ResourceFunction
		if t.Resources.Get(site.Node.Text) == nil {
			return nil
		}
	}
	if function == written {
		return nil
	}
	return []proposal{{title: fmt.Sprintf("Change %s to %s", written, function), caveat: s.caveatIfShared(), make: func(c *change) {
		if c.Reword(site.Place().AsKey(), function); c.Err == nil && len(s.newErrors(c)) > 0 {
			c.Err = errUnfit
		}
	}}}
}

// moveIntoText puts an entry of str_replace's params at the end of the text that it has slipped out of.
func (s subject) moveIntoText() []proposal {
	site := s.site()
	if site.Call == nil || site.Call.Function.Role != functions.Substitutes || site.Parent == site.Call || s.Place.Part != syntax.OnKey {
		return nil
	}
	name, params, text := site.Key().Name, site.Parent, site.Parent.Parent.Entry("template")
	if functions.SlippedOut(text.Expr(), params.Expr(), name) == "" || params.Node.Style != syntax.Block || params.Node.Len() == 1 {
		return nil
	}
	doc := s.file.Doc
	lineAt := doc.Lines().Around
	key := params.Node.Entry(name).Key.Span.Start
	lines := syntax.Span{Start: lineAt(lineAt(key).Start - 1).End, End: lineAt(site.Node.Span.End).End}
	_, body, _ := strings.Cut(doc.Source(text.Node.Span), "\n")
	indent := body[:len(body)-len(strings.TrimLeft(body, " "))]
	moved := strings.ReplaceAll(doc.Source(lines), "\n"+doc.Text[lineAt(key).Start:key], "\n"+indent)
	return []proposal{{title: fmt.Sprintf("Move %q into the text", name), make: func(c *change) {
		c.splice(s.file.Path, edit.Insertion(lineAt(text.Node.Span.End).End, moved), edit.Edit{Span: lines})
	}}}
}
