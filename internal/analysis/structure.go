package analysis

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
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
func (r *run) structureOf(file *File) *structure {
	if s := r.structures[file.Path]; s != nil {
		return s
	}
	key := structureKey{file.Path, file.fingerprint(true), r.setting.catalog}
	s := r.cache.structures.get(key)
	if s == nil {
		r.cache.structural.Add(1)
		t := file.Template()
		s = &structure{problems: slices.Concat(t.Problems, releaseProblems(t, r.setting.catalog))}
		r.cache.structures.put(key, s)
	}
	r.structures[file.Path] = s
	return s
}

// reportStructure reports the problems that stop one kind of use.
func (r *run) reportStructure(file *File, when template.When, dormant bool) {
	if file.Doc().Jinja {
		return
	}
	for _, problem := range r.structureOf(file).problems {
		if problem.When == when && problem.Resource == "" {
			r.findings = append(r.findings, finding{Diagnostic: problem.Diagnostic}.switchedOff(dormant))
		}
	}
}

// reportNesting reports what stops a template from being used as a type.
func (r *run) reportNesting(file *File, nested bool) {
	for _, problem := range r.structureOf(file).problems {
		if f := (finding{Diagnostic: problem.Diagnostic}); problem.When == template.Nested {
			if !nested {
				f = f.excused("Heat minds only when the template is nested")
			}
			r.findings = append(r.findings, f)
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
		d.Message += "; it is in " + others
		return d
	}
	return d.Suggesting(name, cat.ConstraintNames())
}

// SyntaxProblems turns a document's errors into findings. A Jinja source gets one hint.
func SyntaxProblems(path string, doc *syntax.Document) []diag.Diagnostic {
	var found []diag.Diagnostic
	for _, err := range doc.Errors {
		place := syntax.Place{File: path, Part: syntax.AtOffsets, Span: err.Span}
		if doc.Jinja {
			return []diag.Diagnostic{diag.New(diag.NotChecked, place, "this is a Jinja template; check the file that it is rendered to")}
		}
		found = append(found, diag.New(syntaxCodes[err.Cause], place, "%s", err.Message))
	}
	return found
}

var syntaxCodes = map[syntax.Cause]diag.Code{
	syntax.Malformed:     diag.Syntax,
	syntax.Encoding:      diag.Encoding,
	syntax.MergeConflict: diag.MergeConflict,
	syntax.OverLimit:     diag.CheckerLimit,
}

// isUsableTemplate reports whether enough of the file can be read to evaluate it.
func (f *File) isUsableTemplate() bool {
	return f.Unreadable == "" && !f.Doc().Jinja && f.Doc().Root.Is(syntax.Map)
}

// topOf returns the place for a finding about a whole file.
func topOf(file *File) syntax.Place {
	if file.Unreadable == "" {
		if root := file.Doc().Root; root != nil && len(root.Entries()) > 0 {
			return syntax.Place{File: file.Path}.Key(root.Entries()[0].Name).AsKey()
		}
	}
	return syntax.Place{File: file.Path}
}

func baseName(path string) string { return filepath.Base(path) }
