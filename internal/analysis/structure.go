package analysis

import (
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// structure is what is wrong with a template whatever it is given.
type structure struct {
	problems []template.Problem
}

type structureKey struct {
	file    string
	content uint64
	catalog *catalog.Catalog
}

// structureOf runs the structural pass, once for each content of a file.
func (r *run) structureOf(file *files.File) *structure {
	return r.structures.Get(file.Path, func() *structure {
		key := structureKey{file.Path, file.Fingerprint(true), r.setting.catalog}
		s := r.cache.structures.get(key)
		if s == nil {
			r.cache.structural.Add(1)
			t := file.Template()
			s = &structure{problems: slices.Concat(t.Problems, releaseProblems(t, r.setting.catalog))}
			r.cache.structures.put(key, s)
		}
		return s
	})
}

// reportStructure reports the problems that stop one kind of use, with a doubt if the template is not so used.
func (r *run) reportStructure(file *files.File, when template.When, used bool) {
	if file.IsJinja() {
		return
	}
	doubt := switchedOff
	if when == template.Nested {
		doubt = diag.Because("Heat minds only when the template is nested")
	}
	for _, problem := range r.structureOf(file).problems {
		switch {
		case problem.When != when || problem.Resource != "":
		case used:
			r.report(problem.Diagnostic)
		default:
			r.report(problem.Doubting(doubt))
		}
	}
}

// releaseProblems finds what the template needs and the release lacks.
func releaseProblems(t *template.Template, cat *catalog.Catalog) []template.Problem {
	var problems []template.Problem
	hasVersion := func(c *catalog.Catalog) bool { return c.HasVersion(t.Dialect.VersionKey, t.VersionText) }
	if !hasVersion(cat) {
		if others := cat.Elsewhere(hasVersion); others != "" {
			problems = append(problems, template.Problem{When: template.Uploaded, Diagnostic: diag.New(diag.BadVersion,
				t.VersionPlace, "release %s has no template version %q; it is in %s", cat.Release(), t.VersionText, others)})
		}
	}
	for _, parameter := range t.Parameters.All {
		for _, constraint := range parameter.Constraints {
			if constraint.Kind == value.Custom && !cat.HasConstraint(constraint.Text) {
				problems = append(problems, template.Problem{Diagnostic: unknownConstraint(constraint, cat)})
			}
		}
	}
	return problems
}

func unknownConstraint(constraint value.Constraint, cat *catalog.Catalog) diag.Diagnostic {
	name := constraint.Text
	d := diag.New(diag.BadConstraint, constraint.Place, "release %s has no custom constraint %q", cat.Release(), name)
	if others := cat.Elsewhere(func(c *catalog.Catalog) bool { return c.HasConstraint(name) }); others != "" {
		return d.Advising("it is in %s", others)
	}
	return d.Suggesting(name, cat.ConstraintNames())
}

// syntaxErrors gives a Jinja source one hint in place of its errors.
func syntaxErrors(file *files.File, doc *syntax.Document) []diag.Diagnostic {
	if file.IsJinja() {
		return []diag.Diagnostic{file.Unrendered()}
	}
	return diag.SyntaxErrors(file.Path, doc)
}

// isUsableTemplate reports whether enough of the file can be read to evaluate it.
func isUsableTemplate(f *files.File) bool {
	return f.Unreadable == "" && !f.IsJinja() && f.Doc().Root.Is(syntax.Map)
}
