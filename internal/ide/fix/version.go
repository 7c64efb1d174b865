package fix

import (
	"fmt"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/wording"
)

// addVersion gives a template without a version the one that it is read in.
func (s subject) addVersion() []proposal {
	t := s.file.Template
	if t == nil || s.Repair.NearMiss != "" || s.file.Doc.Root.Entry(t.Dialect.VersionKey) != nil {
		return nil
	}
	d := t.Dialect
	return []proposal{{title: fmt.Sprintf("Add %s: %s", d.VersionKey, d.Date), make: func(c *change) {
		c.Put(syntax.Place{File: t.File}.Key(d.VersionKey), edit.String(d.Date), d.TopKeys.Names()...)
	}}}
}

// raiseVersion tries the newer version, and says what else it would change.
func (s subject) raiseVersion() []proposal {
	t := s.file.Template
	if t == nil {
		return nil
	}
	newer := t.Dialect.Since(func(d *template.Dialect) bool { return d.Date == s.Repair.Text })
	if newer == nil || !s.file.Catalog().HasVersion(newer.VersionKey, newer.Date) {
		return nil
	}
	version := t.Spell(newer)
	p := proposal{title: "Raise the template version to " + version, make: func(c *change) { c.Reword(t.VersionPlace, version) }}

	if _, tried := s.versionCaveats[version]; !tried {
		trial := newChange(s.ctx, s.file.Snapshot)
		p.make(trial)
		if errors := s.newErrors(trial); len(errors) > 0 {
			p.caveat = fmt.Sprintf("brings %s, the first on line %d", wording.Count(len(errors), "new error"), s.file.Line(errors[0].Place))
		} else if call := t.WakenedCall(newer, s.asksFor); call != nil {
			p.caveat = fmt.Sprintf("the data on line %d becomes a call of %s", s.file.Line(call.Place), call.Function.Name)
		}
		s.versionCaveats[version] = p.caveat
	}
	p.caveat = s.versionCaveats[version]
	if p.caveat == "" && s.Code == diag.BadArguments && becomesJSON(s.site()) {
		p.caveat = "Heat then puts this into the text as JSON"
	}
	p.safe = func() bool {
		// Where an argument is at fault, it may be the argument that is wrong and not the version.
		isNew := func(f report.Finding) bool {
			name := s.file.At(f.Place.Path).Key().Name
			return f.Code == diag.UnknownKey || t.Dialect.Language.Values.Lookup(name) == nil && newer.Language.Values.Lookup(name) != nil
		}
		return s.fails() && p.caveat == "" && !slices.ContainsFunc(s.all, func(f report.Finding) bool {
			return f.Repair.Action == diag.RaiseVersion && f.Repair.Text <= newer.Date && !isNew(f)
		})
	}
	return []proposal{p}
}

// becomesJSON recognises a list or a map that is written where text is inserted or joined.
// A stray colon or dash makes one of a line of text.
func becomesJSON(site *meaning.Site) bool {
	isCollection := site.Function == nil && (site.Node.Is(syntax.List) || site.Node.Is(syntax.Map))
	return isCollection && site.Call != nil && site.Parent != site.Call && site.Call.Function.Name != "repeat"
}

// asksFor reports whether a finding wants a newer version for a call.
func (s subject) asksFor(call *functions.Expr) bool {
	return slices.ContainsFunc(s.all, func(f report.Finding) bool {
		return f.Repair.Action == diag.RaiseVersion && f.Place.Path != nil && call.Place.Path.Key(call.Function.Name).Within(f.Place.Path)
	})
}
