package fix

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

func (s subject) remove() []proposal {
	site := s.site()
	if s.Place.Path == nil || site.Node == nil {
		return nil
	}
	name := site.Key().Name
	if s.Place.Path.IsIndex() {
		name = site.Node.Text
	}
	p := proposal{title: fmt.Sprintf("Remove %q", name), make: func(c *change) { c.Remove(s.Place) }}
	switch {
	case s.Code == lint.UnusedParameter: // never safe: a command line may pass it
		p.make = func(c *change) { removeParameter(c, s.file.Template, name) }
	case s.Code == lint.UnusedCondition:
		p.make = func(c *change) { c.prune(s.Place) }
		p.safe = func() bool { // its use may be commented out, or written under another name
			return s.spellings().here[name] == 1 && !slices.ContainsFunc(s.all, func(f report.Finding) bool {
				return f.Severity == diag.Error || f.Code == diag.UndefinedCondition
			})
		}
	case site.Section == template.RoleGroups:
		p.make = func(c *change) { ungroup(c, s.Place) }
	default:
		p.safe = func() bool {
			// A comment below may be the content, waiting to be switched on.
			return s.fails() && site.Node.Is(syntax.Null) && !strings.HasPrefix(strings.TrimSpace(s.file.Doc.Text[site.Node.Span.End:]), "#")
		}
	}
	return []proposal{p}
}

// removeParameter also removes the mentions that Heat would then refuse.
func removeParameter(c *change, t *template.Template, name string) {
	for _, mention := range slices.Backward(t.Grouped) {
		if mention.Text == name {
			ungroup(c, mention.Place)
		}
	}
	c.prune(t.Parameters.Get(name).Place)

	for _, path := range c.Base.Discovery().HeatFiles() {
		if c.Base.Kind(path) != files.Settings && !slices.Contains(c.Base.Discovery().EnvironmentsOf(t.File), path) {
			continue
		}
		for word := range c.open(path).Words() {
			if word.Kind != meaning.Setting || word.Name != name || !word.Site.RootOnly {
				continue
			}
			switch owners := word.Site.Declarations(name); {
			case !slices.ContainsFunc(owners, func(d meaning.Declaration) bool { return d.Template.File == t.File }):
			case len(owners) > 1: // another root needs the value
				c.Err = errUnfit
			default:
				c.prune(word.Place())
			}
		}
	}
}

// ungroup takes a name out of a parameter group, or the group away if it has no other.
func ungroup(c *change, item syntax.Place) {
	if list := c.Doc(item.File).Node(item.Path.Parent); list != nil && len(list.Items()) == 1 {
		c.prune(syntax.Place{File: item.File, Path: item.Path.Parent.Parent})
	} else {
		c.Remove(item)
	}
}
